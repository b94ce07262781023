import { Name, StatedClaim, type CallWish } from '@warrant/contracts';
import { drugNames } from '@warrant/evidence';
import { z } from 'zod';
import type { Given } from '../../given.js';
import { criteriaIn, hasUnreadWeights, MOST_CRITERIA } from '../../goal-lists.js';
import { lacking, listInput, type Input } from '../../inputs.js';
import { definePart, type Findings, type Part } from '../../material.js';
import { listed, numberedList } from '../../prompts/prompt.js';
import { Score } from '../../worker.js';

// What the missions that weigh options share: a model rates, each rating rests on a claim, and code does the sums.

const MOST_OPTIONS = 10;

export const options = listInput(
  'options',
  'What to choose among. Without it, those that the goal names, or else those that the evidence suggests.',
  MOST_OPTIONS,
  2,
);

export const criteria: Input<Record<string, number>> = {
  name: 'criteria',
  description:
    'What matters, each with its weight. Without it, those that the goal lists, or else a standard set.',
  type: 'weights',
  required: false,
  schema: z
    .record(Name, z.number().min(0.001).max(1e6))
    .refine(
      (weights) => Object.keys(weights).length >= 2 && Object.keys(weights).length <= MOST_CRITERIA,
      `must have 2 to ${MOST_CRITERIA} entries`,
    ),
  infer: ({ goal }) => criteriaIn(goal),
};

export function vetWeights(given: Given): void {
  const wereGiven = JSON.stringify(given.input(criteria)) !== JSON.stringify(criteriaIn(given.goal));
  if (!wereGiven && hasUnreadWeights(given.goal))
    throw lacking([criteria], 'The weights in the goal could not all be read.');
}

const Options = z.array(
  z.object({
    description: StatedClaim,
    name: z.string(),
    ratings: z.array(z.object({ number: z.int(), basis: StatedClaim, score: Score })),
  }),
);

/** What the options are rated on: criteria, or scenarios. */
export interface Axis {
  noun: string;
  of(findings: Findings): { name: string; weight: number; detail?: string }[];
  /** What 1 and 5 mean, and what a basis is. */
  scale: string;
}

export const byCriteria = (standard: Record<string, number>): Axis => ({
  noun: 'criterion',
  of: (given) =>
    Object.entries(given.input(criteria) ?? standard).map(([name, weight]) => ({ name, weight })),
  scale:
    '"basis" is one short claim that names the option and gives the evidence. "score" runs from 1 (very poor) to 5 (very good) for the option, so a high cost or a grave harm scores low. Use the same yardstick for every option. Strength of evidence is that of the evidence in the option\'s favour. Leave a criterion out when the evidence says nothing of it for that option; never guess.',
});

export interface Rated extends Part<z.infer<typeof Options>> {
  axis: Axis;
}

export const ratedOptions = (axis: Axis, what: string): Rated => ({
  axis,
  ...definePart({
    id: 'options',
    instructions: `${what} If options are listed above, take exactly those. Otherwise take those that the question names or, if it names none, three to six real and distinct ones that the evidence offers. Do not add up, rank or choose: code does.
  - description: one claim on what the option is.
  - name: a few words for it: as listed above, or else copied exactly from the question or from that claim.
  - ratings: one for each ${axis.noun} above, by its "number". ${axis.scale}`,
    reply: Options,
    context: (findings) => [
      numberedList(
        `Rate the options on each ${axis.noun}`,
        axis.of(findings).map(({ name, detail }) => (detail ? `${name}: ${detail}` : name)),
      ),
    ],
  }),
});

export const optionsTold = (given: Given): string[] => [
  ...listed('The options', given.input(options) ?? []),
  ...listed('The criteria', Object.keys(given.input(criteria) ?? {})),
];

export const optionsNamed = (given: Given): string[] =>
  given.input(options) ?? drugNames(given.goal).slice(0, MOST_OPTIONS);

export const searchEachOption = (given: Given): CallWish[] =>
  optionsNamed(given).map((query) => ({ tool: 'rag_search', query, purpose: 'One of the options' }));
