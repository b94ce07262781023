import { Rating, StatedClaim } from '@warrant/contracts';
import { z } from 'zod';
import { asInference } from '../cells.js';
import { Claims, claimsCell, defineWorker, inOrderOf, ratingCell, selfRating, table } from '../worker.js';

const Hypothesis = z.object({
  observations: Claims,
  hypothesis: StatedClaim,
  test: StatedClaim,
  plausibility: Rating,
});

export const hypothesisGenerator = defineWorker({
  id: 'hypothesis_generator',
  name: 'Hypothesis generator',
  description: 'Proposes testable explanations for what the evidence leaves unexplained.',
  tier: 'deep',
  seconds: 30,
  tools: ['pubmed_search', 'clinical_trial_search'],
  mayFindNothing: true,
  instructions: `You are the hypothesis generator. Propose up to four explanations for results that the evidence leaves unexplained or in conflict. A source's own conclusion is not a hypothesis.
- observations: one or two findings that call for the explanation.
- hypothesis: an inference, worded as a possibility ("…may…"), citing the observations' sentences.
- test: an inference that names a comparison whose result could refute it, citing the same sentences. Give no sample size, dose or duration of your own.
- plausibility: given this evidence alone.`,
  reply: z.object({ hypotheses: z.array(Hypothesis), ...selfRating }),

  check({ hypotheses }) {
    if (hypotheses.some(({ observations }) => observations.length === 0))
      return 'A hypothesis rests on no observation.';
    return hypotheses.some(({ hypothesis, test }) => hypothesis.text === test.text)
      ? 'A test only repeats its hypothesis.'
      : undefined;
  },

  section: {
    heading: 'Hypotheses worth testing',
    present: ({ hypotheses }, presenting) =>
      table(
        ['Observed', 'Hypothesis', 'Test', 'Plausibility'],
        hypotheses.toSorted(inOrderOf(Rating.options, ({ plausibility }) => plausibility)).map((entry) => {
          const [hypothesis, test] = [asInference(entry.hypothesis), asInference(entry.test)];
          return [
            claimsCell(entry.observations, presenting),
            claimsCell([hypothesis], presenting),
            claimsCell([test], presenting),
            ratingCell(entry.plausibility, hypothesis, presenting),
          ];
        }),
      ),
  },
});
