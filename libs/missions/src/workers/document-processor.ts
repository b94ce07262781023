import { StatedClaim, type Block } from '@warrant/contracts';
import { z } from 'zod';
import { Claims, defineWorker, selfRating } from '../worker.js';

export const documentProcessor = defineWorker({
  id: 'document_processor',
  name: 'Document processor',
  description: 'Summarises each source by itself: what it is, and what it says on the question.',
  tier: 'fast',
  seconds: 30,
  tools: ['rag_search'],
  instructions: `You are the document processor. Summarise each source that bears on the question by itself, ten at most, for a reader who is deciding which to open. Compare nothing.
- scope: one claim on what the document is and covers.
- key_points: up to three claims on what it says about the question, in the order that matters most.
All the claims of an entry cite that one source.`,
  reply: z.object({
    documents: z.array(z.object({ scope: StatedClaim, key_points: Claims })),
    ...selfRating,
  }),

  check: ({ documents }, checking) =>
    documents.some(
      ({ scope, key_points }) =>
        new Set([scope, ...key_points].flatMap((claim) => checking.sourcesOf(claim))).size > 1,
    )
      ? 'A summary mixes sentences from different sources.'
      : undefined,

  section: {
    heading: 'Source summaries',
    present({ documents }, presenting) {
      // Grouped by the source that each claim cites, so that none can stand under another's title.
      const cards = new Map<string | undefined, string[]>();
      for (const claim of documents.flatMap(({ scope, key_points }) => [scope, ...key_points])) {
        const source_id = presenting.sourcesOf(claim)[0]?.source_id;
        cards.set(source_id, [...(cards.get(source_id) ?? []), presenting.enter(claim)]);
      }
      return [...cards].map(([source_id, claim_ids]): Block => ({ type: 'list', source_id, claim_ids }));
    },
  },
});
