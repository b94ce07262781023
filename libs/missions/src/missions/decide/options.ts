import { Name, StatedClaim, type Block, type CallWish, type Cell } from '@warrant/contracts';
import { drugNames } from '@warrant/evidence';
import { z } from 'zod';
import {
  capital,
  cell,
  inWords,
  label,
  mentions,
  nameIn,
  NOT_FOUND,
  quotesOn,
  remark,
  sourcesOf,
} from '../../cells.js';
import type { Given } from '../../given.js';
import { criteriaIn, hasUnreadWeights, MOST_CRITERIA } from '../../goal-lists.js';
import { lacking, listInput, type Input } from '../../inputs.js';
import {
  definePart,
  type Choice,
  type Compiled,
  type Findings,
  type Finished,
  type Material,
  type Part,
} from '../../material.js';
import type { OutlineSection } from '../../mission.js';
import { listed, numberedList } from '../../prompts/prompt.js';
import { compiled } from '../../sections.js';
import { ratingCell, Score, table, type Entry } from '../../worker.js';
import type { Scores } from './arithmetic.js';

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

const optionsNamed = (given: Given): string[] =>
  given.input(options) ?? drugNames(given.goal).slice(0, MOST_OPTIONS);

export const searchEachOption = (given: Given): CallWish[] =>
  optionsNamed(given).map((query) => ({ tool: 'rag_search', query, purpose: 'One of the options' }));

export interface Option {
  id: string;
  name: string;
  description?: Entry;
  ratings: ({ score: number; basis: Entry } | undefined)[];
}

export interface Grid {
  /** Those with a rating that stands. */
  options: Option[];
  columns: { name: string; weight: number }[];
  scores: Scores;
  /** What a reader must know of the ratings, in words. */
  caveats: string[];
}

export function gridOf(material: Material, part: Rated): Grid {
  const all = part.axis.of(material);
  const asked = material.input(options);
  const named = new Map<string, Option>();
  (material.written(part) ?? []).forEach((option, index) => {
    const ratings = all.map((_, column) =>
      option.ratings.find(({ number, basis }) => number === column + 1 && material.standing(basis)),
    );
    const description = material.standing(option.description) && option.description;
    const text = description && material.standing(description)?.text;
    const meant = (said = '') =>
      asked?.find((one) => one.toLowerCase() === said.trim().toLowerCase()) ??
      only(asked?.filter((one) => mentions(said, one)));
    const name = asked
      ? (meant(option.name) ?? meant(text))
      : (nameIn(option.name, [description, ...ratings.map((rating) => rating?.basis)], material) ??
        (description && `Option ${index + 1}`));
    if (name && !named.has(name.toLowerCase()))
      named.set(name.toLowerCase(), { id: `option_${index + 1}`, name: capital(name), description, ratings });
  });

  const rated = [...named.values()].filter(({ ratings }) => ratings.some(Boolean));
  const isUsed = (_: unknown, column: number) => rated.some(({ ratings }) => ratings[column]);
  const unrated = (asked ?? [...named.values()].map(({ name }) => name)).filter((one) =>
    rated.every(({ name }) => name.toLowerCase() !== one.toLowerCase()),
  );
  const unused = all.filter((one, column) => !isUsed(one, column)).map(({ name }) => name);
  const cited = sourcesOf(
    rated.flatMap(({ ratings }) => ratings.map((rating) => rating?.basis)),
    material,
  );
  const kept = rated.map((option) => ({ ...option, ratings: option.ratings.filter(isUsed) }));
  return {
    options: kept,
    columns: all.filter(isUsed),
    scores: kept.map(({ ratings }) => ratings.map((rating) => rating?.score)),
    caveats: [
      ...(cited.length === 1 ? ['Every rating rests on the same single source.'] : []),
      ...(unrated.length > 0
        ? [`No evidence was found to rate ${inWords(unrated)}, which is left out and not ruled out.`]
        : []),
      ...(unused.length > 0 && kept.length > 0
        ? [`No option could be rated on ${inWords(unused)}, which therefore counts for nothing here.`]
        : []),
    ],
  };
}

const only = <Item>(items: Item[] = []): Item | undefined => (items.length === 1 ? items[0] : undefined);

export const scoreCells = ({ ratings }: Option, material: Material): Cell[] =>
  ratings.map((rating) => (rating ? ratingCell(String(rating.score), rating.basis, material) : NOT_FOUND));

/** A figure that code computed from an option's ratings. */
export const figureCell = (value: string, { ratings }: Option, material: Material): Cell =>
  ratings.flatMap((rating) => (rating ? ratingCell(value, rating.basis, material) : []))[0] ?? NOT_FOUND;

export const namesOf = (some: Option[]): string => inWords(some.map(({ name }) => `“${name}”`));

/** With no model there are no ratings, but what the sources say of each option can still be set side by side. */
export const evidenceByOption = (part: Rated, heading: string): OutlineSection =>
  compiled('evidence', heading, (material): Compiled => {
    if (material.mode === 'extractive') {
      const rows = optionsNamed(material).map((name) => {
        const about = material.sources.filter(({ snapshot }) => mentions(snapshot.text, name));
        return [label(capital(name)), cell(quotesOn(name, about, { kind: 'lead' }), material)];
      });
      return { blocks: table(['Option', 'What the sources say'], rows) };
    }
    const { options: rated, columns } = gridOf(material, part);
    const rows = rated.flatMap(({ name, description, ratings }) => [
      ...(description ? [[label(name), label('What it is'), label(''), cell([description], material)]] : []),
      ...ratings.flatMap((rating, column) =>
        rating
          ? [
              [
                label(name),
                label(capital(columns[column]?.name ?? '')),
                ratingCell(String(rating.score), rating.basis, material),
                cell([rating.basis], material),
              ],
            ]
          : [],
      ),
    ]);
    return { blocks: table(['Option', capital(part.axis.noun), 'Score', 'Evidence'], rows) };
  });

export const enoughOptions = (finished: Finished, part: Rated): string[] =>
  finished.mode === 'model' && finished.claims > 0 && gridOf(finished, part).options.length < 2
    ? ['Fewer than two options could be rated on evidence, so there is nothing to choose between.']
    : [];

/** The strongest and the weakest of what speaks for an option. */
export function reasonsFor({ name, ratings }: Option, material: Material): Block[] {
  const ordered = ratings.flatMap((rating) => rating ?? []).sort((one, other) => other.score - one.score);
  const [best, worst] = [ordered[0], ordered.at(-1)];
  const block = (heading: string, basis: Entry): Block => ({
    type: 'list',
    label: heading,
    claim_ids: [material.enter(basis)],
  });
  return [
    ...(best ? [block(`The best that speaks for “${name}”`, best.basis)] : []),
    ...(best && worst && worst.score < best.score ? [block('Its weakest point', worst.basis)] : []),
  ];
}

/** The record of who chose, once someone has. */
export function decisionRecord({ chosen }: Material, all: Option[], recommended: Option): Block[] {
  const taken = all.find(({ id }) => id === chosen?.option_id);
  if (!chosen || !taken) return [];
  const who = chosen.unattended
    ? 'on standing orders, with nobody reading'
    : `by ${chosen.by.name} (${chosen.by.role})`;
  return [
    remark(
      `Decision: ${namesOf([taken])} was chosen ${who}, ${taken === recommended ? 'as recommended' : 'against the recommendation'}.`,
    ),
  ];
}

/** The first is the one recommended. */
export function choiceAmong<Ordered extends Option>(
  question: string,
  ordered: Ordered[],
  figures: (option: Ordered) => string,
): Choice | undefined {
  const [first, second] = ordered;
  const described = ordered.map((option) => ({
    option_id: option.id,
    description: `${option.name}: ${figures(option)}`,
  }));
  return first && second && { question, options: described, recommended: first.id };
}
