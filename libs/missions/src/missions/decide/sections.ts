import { capitalise, type Block, type Cell } from '@warrant/contracts';
import { cell, inWords, label, mentions, NOT_FOUND, quotesOn, remark } from '../../cells.js';
import type { Choice, Compiled, Material } from '../../material.js';
import type { OutlineSection } from '../../mission.js';
import { compiled } from '../../sections.js';
import { ratingCell, table, type Entry } from '../../worker.js';
import { gridOf, type Option } from './grid.js';
import { optionsNamed, type Rated } from './options.js';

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
        return [label(capitalise(name)), cell(quotesOn(name, about, { kind: 'lead' }), material)];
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
                label(capitalise(columns[column]?.name ?? '')),
                ratingCell(String(rating.score), rating.basis, material),
                cell([rating.basis], material),
              ],
            ]
          : [],
      ),
    ]);
    return { blocks: table(['Option', capitalise(part.axis.noun), 'Score', 'Evidence'], rows) };
  });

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
