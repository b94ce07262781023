import { priorityOf } from '@warrant/bus';
import { NO_USAGE, Problem, taskId, type ModelTrace } from '@warrant/contracts';
import type { Prompt } from '@warrant/missions';
import type { Answer, Message, Price, Question, Spent, Tier, Usage } from '@warrant/model';
import { requireQuota } from '@warrant/store';
import type { JobContext } from './job-context.js';
import type { LiveText } from './live-text.js';

/** On the low side, since figures and drug names take many tokens. */
const CHARACTERS_A_TOKEN = 3;
const SHORTEST_REPLY_TOKENS = 100;

/** The call would cost more than the task was allowed. */
export class OverBudget extends Error {}

export const costOf = ({ prompt_tokens, completion_tokens }: Usage, price: Price): number =>
  (prompt_tokens * price.prompt + completion_tokens * price.completion) / 1e6;

function modelOf({ ports }: JobContext) {
  if (ports.model) return ports.model;
  throw new Problem(
    'model_failed',
    'The session was planned with a model, but this worker has none (WARRANT_MODEL).',
  );
}

/** How many characters a prompt and its reply may take: the model's context, or less on a tight budget. */
export function roomOf(context: JobContext): number {
  const { contextTokens, prices } = modelOf(context).settings;
  const { tokens = Infinity, cost_usd = Infinity } = context.task.allowance ?? {};
  // The same for every tier, so that the workers of a wave are shown the same evidence.
  const dearest = Math.max(...Object.values(prices).map(({ prompt }) => prompt));
  return (
    Math.floor(Math.min(contextTokens, tokens, dearest > 0 ? (cost_usd / dearest) * 1e6 : Infinity)) *
    CHARACTERS_A_TOKEN
  );
}

type Request<Reply> = Omit<Question<Reply>, 'signal' | 'watch'> & Pick<Prompt<Reply>, 'instructions'>;

/** The task's one model call: held to its allowance, charged and traced, whatever comes of it. */
export async function callModel<Reply>(
  context: JobContext,
  request: Request<Reply>,
  live?: LiveText,
): Promise<Answer<Reply>> {
  const { client, settings } = modelOf(context);
  const { task, attempt } = context;
  const messages: Message[] = task.last_failure
    ? [
        ...request.messages,
        {
          role: 'user',
          content: `Your last reply could not be used. ${task.last_failure} Reply again, in full.`,
        },
      ]
    : request.messages;
  const mostTokens = affordableReply(context, request.tier, messages, request.tools);
  await requireQuota(context.ports.database, task.tenant_id, 'tokens_per_month', 1);

  const ours = [messages[0]?.content, request.instructions].filter(Boolean);
  const record = ({ usage, model = settings.models[request.tier], text }: Partial<Spent>) => {
    const trace: ModelTrace = {
      model,
      reply: text,
      messages: messages.map((message) => context.keep(message)),
      instructions: ours.map((text) => context.keep(text)),
    };
    attempt.spent = {
      usage: {
        ...NO_USAGE,
        model_calls: 1,
        ...usage,
        cost_usd: usage ? costOf(usage, settings.prices[request.tier]) : 0,
      },
      trace: context.keep(trace),
      streamed: live?.finish() || undefined,
    };
  };
  try {
    const watch = () => ({ mostTokens, onText: live?.listen() });
    const { signal, queued, lane } = attempt;
    const id = taskId(task.session_id, task);
    const answer = await client.ask({
      ...request,
      messages,
      watch,
      signal,
      queued,
      id,
      priority: priorityOf(lane),
    });
    record({ ...answer, text: answer.turn ? JSON.stringify(answer.turn) : answer.text });
    return answer;
  } catch (error) {
    const { usage, over_budget } = error instanceof Problem ? error.facts : {};
    record({ usage: usage as Usage | undefined });
    throw over_budget ? new OverBudget() : error;
  }
}

/** For a prompt that offers no tools. */
export async function ask<Reply>(
  context: JobContext,
  prompt: Prompt<Reply>,
  live?: LiveText,
): Promise<Reply> {
  const answer = await callModel(context, prompt, live);
  if (answer.turn)
    throw new Problem(
      'model_reply_unusable',
      `The model ${answer.model} called a tool, though it was offered none.`,
    );
  return answer.value;
}

function affordableReply(context: JobContext, tier: Tier, messages: Message[], tools: unknown = []): number {
  const { tokens = Infinity, cost_usd = Infinity } = context.task.allowance ?? {};
  const price = modelOf(context).settings.prices[tier];
  const characters = messages.reduce(
    (sum, { content }) => sum + (content?.length ?? 0),
    JSON.stringify(tools).length,
  );
  const prompt_tokens = Math.ceil(characters / CHARACTERS_A_TOKEN);
  const dollarsLeft = cost_usd - costOf({ prompt_tokens, completion_tokens: 0 }, price);
  const most = Math.min(
    tokens - prompt_tokens,
    price.completion > 0 ? (dollarsLeft / price.completion) * 1e6 : Infinity,
  );
  if (most < SHORTEST_REPLY_TOKENS || dollarsLeft < 0) throw new OverBudget();
  return most;
}
