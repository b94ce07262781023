import { capitalise, StatedClaim } from '@warrant/contracts';
import { z } from 'zod';
import { claimsCell, defineWorker, ratingCell, Score, selfRating, table } from '../worker.js';

const WEIGHTS = { impact: 0.4, certainty: 0.3, urgency: 0.2, tractability: 0.1 };
const CRITERIA = Object.keys(WEIGHTS) as (keyof typeof WEIGHTS)[];

const Item = z.object({
  issue: StatedClaim,
  impact: Score,
  certainty: Score,
  urgency: Score,
  tractability: Score,
});

const totalOf = (item: z.infer<typeof Item>) =>
  CRITERIA.reduce((sum, name) => sum + WEIGHTS[name] * item[name], 0);

export const priorityScorer = defineWorker({
  id: 'priority_scorer',
  name: 'Priority scorer',
  description: 'Scores the issues that the evidence raises. Code weighs the scores and ranks them.',
  tier: 'standard',
  seconds: 20,
  tools: [],
  instructions: `You are the priority scorer. List the distinct issues in the evidence that someone acting on the question must attend to, eight at most, each as one claim. Score each from 1 (least) to 5 (most). Do not add up or rank: code does.
- impact: how much it changes outcomes, and for how many.
- certainty: that the issue is real. 5 for consistent randomised evidence or a label's warning, 3 for good observational evidence, 1 for a mechanism, an opinion, a paper's background or what is "not established".
- urgency: what is lost by waiting.
- tractability: how much can be done about it.
Use the whole range, so that the scores tell the issues apart.`,
  reply: z.object({ issues: z.array(Item), ...selfRating }),

  check: ({ issues }) =>
    issues.length > 2 && new Set(issues.map((item) => CRITERIA.map((name) => item[name]).join())).size === 1
      ? 'Every issue has the same scores, so nothing can be ranked.'
      : undefined,

  section: {
    heading: 'Priorities',
    present: ({ issues }, presenting) =>
      table(
        ['Issue', 'Weighted score', ...CRITERIA.map((name) => `${capitalise(name)} (× ${WEIGHTS[name]})`)],
        issues
          .toSorted((one, other) => totalOf(other) - totalOf(one))
          .map((item) => [
            claimsCell([item.issue], presenting),
            ...[totalOf(item).toFixed(1), ...CRITERIA.map((name) => String(item[name]))].map((value) =>
              ratingCell(value, item.issue, presenting),
            ),
          ]),
      ),
  },
});
