import type { SessionSource, StepProduct } from '@warrant/contracts';
import type { Prompt } from '@warrant/missions';
import type { Message } from '@warrant/model';
import type { JobContext } from '../job-context.js';
import type { LiveText } from '../live-text.js';
import { callModel, roomOf } from '../model-call.js';
import { offeredTools, offerOf } from './offers.js';
import { requestCalls } from './requests.js';
import { transcript, type ShowSources } from './transcript.js';

const ANSWER_NOW: Message = {
  role: 'user',
  content: 'No more tools may be called. Give your final reply now, from what you have.',
};

interface Conversation<Reply> {
  prompt: Prompt<Reply>;
  tools: string[];
  sources: SessionSource[];

  show: ShowSources;
  /** The part of the context that tool results may take. */
  resultsShare: number;
  /** For a chat, which has no plan to hold it: its earlier turns. */
  chat?: { said: string; hasReadLibrary: boolean; live: LiveText };
}

/**
 * One action phase of the tool loop, for the specialist, the workers and chat alike. It gives either the reply,
 * or the calls to be made; the engine gates and runs those, and sends the step back here with their results.
 */
export async function converse<Reply>(
  context: JobContext,
  { prompt, tools, sources, show, resultsShare, chat }: Conversation<Reply>,
): Promise<{ reply: Reply } | StepProduct> {
  const { task, brief } = context;
  const [offered, earlier] = await Promise.all([
    offeredTools(context, tools, !chat),
    transcript(context, {
      sources,
      show,
      opening: prompt.messages.map(({ content }) => content),
      room: roomOf(context) * resultsShare,
    }),
  ]);
  // A server that ignored `tool_choice` once is not shown the tools again.
  const hidden = task.must_answer && task.last_failure !== undefined;
  const request = {
    ...prompt,
    messages: [
      ...prompt.messages,
      ...earlier,
      ...(task.must_answer && offered.length > 0 ? [ANSWER_NOW] : []),
    ],
    tools: hidden ? [] : offered.map(offerOf),
    mustAnswer: task.must_answer,
  };
  const answer = await callModel(context, request, chat?.live);
  if (!answer.turn) return { reply: answer.value };

  const usedLibrary = task.settled.some(
    ({ job, source_ids }) => job.kind === 'tool' && !job.outside && job.tool !== 'calculator' && source_ids,
  );
  const { guidance = [] } = await context.asked();
  const said = [chat?.said ?? brief.goal, ...guidance].join('\n');
  const hasReadGiven = task.job.kind === 'worker' && context.mission.inputs.some(({ reads }) => reads);
  const hasReadLibrary = usedLibrary || hasReadGiven || (chat?.hasReadLibrary ?? false);
  return {
    outcome: await requestCalls(context, answer.turn, {
      offered,
      sources,
      hasReadLibrary,
      said,
    }),
  };
}
