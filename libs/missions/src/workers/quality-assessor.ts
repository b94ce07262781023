import { StatedClaim } from '@warrant/contracts';
import { z } from 'zod';
import {
  Claims,
  claimsCell,
  defineWorker,
  inOrderOf,
  ratingCell,
  selfRating,
  sourceCell,
  table,
} from '../worker.js';

/** Strongest first. */
export const Design = z.enum([
  'systematic_review',
  'randomised_trial',
  'non_randomised_trial',
  'cohort',
  'case_control',
  'cross_sectional',
  'case_series',
  'animal_or_cell',
  'narrative_or_opinion',
  'not_stated',
]);
export const Bias = z.enum(['low', 'some_concerns', 'high', 'cannot_tell']);

const Study = z.object({ basis: StatedClaim, design: Design, concerns: Claims, risk_of_bias: Bias });

export const qualityAssessor = defineWorker({
  id: 'quality_assessor',
  name: 'Quality assessor',
  description: "Grades each study's design and risk of bias, with the sentences that the grade rests on.",
  tier: 'standard',
  seconds: 35,
  tools: ['rag_search'],
  instructions: `You are the quality assessor. Grade each study that bears on the question once, twelve at most. A label counts as one study, the main trial that it reports. Leave out any registry entry that has no results.
- basis: one claim that states its design and size, and any blinding or adjustment, citing that study alone.
- design: what the study did, not what it calls itself or reviews; "not_stated" rather than a guess.
- concerns: up to two claims on what could bias its result: selection, confounding, missing data, unblinded or surrogate outcomes, early stopping. These are inferences unless the source says so itself.
- risk_of_bias: "low" only if the text shows the safeguards; "cannot_tell" when an abstract is too thin to show them either way. Any grade of "some_concerns" or "high" needs a concern.`,
  reply: z.object({ studies: z.array(Study), ...selfRating }),

  check({ studies }, checking) {
    const graded = studies.flatMap(({ basis }) => checking.sourcesOf(basis).slice(0, 1));
    if (new Set(graded).size < graded.length) return 'A study is graded more than once.';
    const unexplained = studies.some(
      ({ risk_of_bias, concerns }) =>
        ['some_concerns', 'high'].includes(risk_of_bias) && concerns.length === 0,
    );
    return unexplained ? 'A study is marked down with no concern to say why.' : undefined;
  },

  section: {
    heading: 'Quality of the studies',
    present: ({ studies }, presenting) =>
      table(
        ['Source', 'Methods', 'Design', 'Risk of bias', 'Concerns'],
        studies
          .toSorted(inOrderOf(Bias.options, ({ risk_of_bias }) => risk_of_bias))
          .sort(inOrderOf(Design.options, ({ design }) => design))
          .map(({ basis, design, concerns, risk_of_bias }) => [
            sourceCell(basis, presenting),
            claimsCell([basis], presenting),
            ratingCell(design, basis, presenting),
            ratingCell(risk_of_bias, basis, presenting),
            claimsCell(concerns, presenting),
          ]),
      ),
  },
});
