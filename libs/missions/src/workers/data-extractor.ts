import { StatedClaim, type Cell } from '@warrant/contracts';
import { z } from 'zod';
import { defineWorker, noneHolds, selfRating, table } from '../worker.js';

const COLUMNS = {
  population: 'Design and population',
  comparison: 'Compared',
  result: 'Main result',
  harms: 'Harms',
} as const;

const cell = StatedClaim.nullable();
const Study = z.object({ population: cell, comparison: cell, result: StatedClaim, harms: cell });

export const dataExtractor = defineWorker({
  id: 'data_extractor',
  name: 'Data extractor',
  description:
    'Extracts design, population, comparison, results and harms from each study, as an evidence table.',
  tier: 'standard',
  seconds: 40,
  tools: ['rag_search'],
  instructions: `You are the data extractor. Fill the report's evidence table: one entry in "studies" for each study or review that bears directly on the question, the strongest designs first, twelve at most. A trial whose results a label reports counts as a study. Leave out commentary with no data of its own, retracted work and sources that only share a word with the question.

Each cell stands beside its study's title, so it may be a phrase. It is one short claim of kind "finding" that cites that study alone:
- population: the design, and who was studied, with their number ("Randomised trial of 412 adults with episodic migraine").
- comparison: what was given or measured, against what, and for how long.
- result: the outcome that answers the question, with each group's figure or the effect, and its interval.
- harms: adverse outcomes that the study reports, with their figures, other than any already given as the result.
Every entry has a result; another cell is null when the source does not say. Never fill one from another source or from memory.`,
  reply: z.object({ studies: z.array(Study), ...selfRating }),

  check: ({ studies }, checking) =>
    noneHolds(
      studies.map(({ result }) => result),
      checking,
    )
      ? 'No study has a result that its source bears out.'
      : undefined,

  section: {
    heading: 'Evidence table',
    present({ studies }, presenting) {
      // A cell goes in the row of the source that it cites, so no result can sit beside another study's name.
      const fields = Study.keyof().options;
      const rows = new Map<string, string[][]>();
      for (const study of studies) {
        fields.forEach((field, column) => {
          const claim = study[field];
          if (!claim) return;
          const [id, source_id] = [presenting.enter(claim), presenting.sourcesOf(claim)[0]?.source_id];
          if (!source_id) return;
          const row = rows.get(source_id) ?? fields.map((): string[] => []);
          row[column]?.push(id);
          rows.set(source_id, row);
        });
      }
      const cells = [...rows].map(([source_id, row]): Cell[] => [
        { type: 'source', source_id },
        ...row.map((claim_ids): Cell =>
          claim_ids.length > 0 ? { type: 'claims', claim_ids } : { type: 'not_found' },
        ),
      ]);
      return table(['Source', ...Object.values(COLUMNS)], cells);
    },
  },
});
