import { StatedClaim } from '@warrant/contracts';
import { z } from 'zod';
import { claimsCell, defineWorker, inOrderOf, ratingCell, selfRating, sourceCell, table } from '../worker.js';

const Standing = z.enum(['original_report', 'synthesis', 'official_record', 'second_hand']);

export const citationManager = defineWorker({
  id: 'citation_manager',
  name: 'Citation manager',
  description:
    'Finds the right source to cite for each key statement, and flags those known only second-hand.',
  tier: 'fast',
  seconds: 20,
  tools: ['pubmed_search', 'rag_search'],
  instructions: `You are the citation manager. Take the statements that anyone writing on this question would need to cite, eight at most, and give each the one best source in the evidence. Cite that source alone.
"standing" says what that source is to the statement:
- original_report: it reports its own data.
- synthesis: it pools other studies by a stated method.
- official_record: a label, a registry entry or a regulator's decision.
- second_hand: it only repeats the statement, as background or by reference to other work. Use this when the evidence holds nothing better, so that the reader knows to find the original.`,
  reply: z.object({
    citations: z.array(z.object({ statement: StatedClaim, standing: Standing })),
    ...selfRating,
  }),

  check: ({ citations }, checking) =>
    citations.some(({ statement }) => checking.sourcesOf(statement).length > 1)
      ? 'A statement cites several sources, where the one best was asked for.'
      : undefined,

  section: {
    heading: 'What to cite',
    present: ({ citations }, presenting) =>
      table(
        ['Statement', 'Best source', 'Standing'],
        citations
          .toSorted(inOrderOf(Standing.options, ({ standing }) => standing))
          .map(({ statement, standing }) => [
            claimsCell([statement], presenting),
            sourceCell(statement, presenting),
            ratingCell(standing, statement, presenting),
          ]),
      ),
  },
});
