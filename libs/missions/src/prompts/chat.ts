import type { Specialist } from '@warrant/contracts';
import { z } from 'zod';
import { Claims } from '../worker.js';
import { CLAIM_RULES } from './claim-rules.js';
import { listed, type Prompt } from './prompt.js';
import type { WriterReply } from './research.js';

const Answer = z.object({ answer: Claims });

interface Chatting {
  specialist: Specialist;
  message: string;
  history: { question: string; answer: string }[];
  callsAPhase: number;
  /** Guidance given since, and what was wrong with an earlier answer. */
  corrections: string[];
}

export function chatPrompt({
  specialist,
  message,
  history,
  callsAPhase,
  corrections,
}: Chatting): Prompt<WriterReply> {
  const system = `${specialist.instructions}

You answer an analyst's messages from evidence that you fetch with tools. rag_search is the organisation's own documents. ${callsAPhase === 1 ? 'Call one tool at a time, and read its result before the next.' : 'Call several tools at once when they do not depend on each other.'} Never repeat a call. Stop as soon as you can answer.

Only what the tools return for this message can be cited, so search again for anything from earlier in the conversation that you need. Your reply's "answer" is one to six claims, the direct answer first; it is empty if the evidence does not answer the message.

${CLAIM_RULES}`;
  const earlier = history.flatMap(({ question, answer }) => [
    { role: 'user', content: question } as const,
    { role: 'assistant', content: answer } as const,
  ]);
  return {
    name: 'chat_answer',
    tier: 'standard',
    schema: Answer,
    messages: [
      { role: 'system', content: system },
      ...earlier,
      { role: 'user', content: [message, ...listed('In answering, also', corrections)].join('\n\n') },
    ],
  };
}
