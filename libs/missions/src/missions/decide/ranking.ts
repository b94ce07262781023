import { capitalise } from '@warrant/contracts';
import { label } from '../../cells.js';
import type { Compiled, Material } from '../../material.js';
import { table } from '../../worker.js';
import { BEST, crossings, ranksOf, shares, totalOf, type Crossing } from './arithmetic.js';
import { gridOf, type Grid, type Option } from './grid.js';
import { criteria, type Rated } from './options.js';
import { figureCell, namesOf, scoreCells } from './sections.js';

export interface Ranked extends Option {
  rank: number;
  total: number;
  /** Its total if every missing score had been the best. */
  ceiling: number;
}

export const percent = (share: number): string => `${Math.round(share * 1000) / 10}%`;

const weightsOf = ({ columns }: Grid) => columns.map(({ weight }) => weight);

export function ranked(grid: Grid): Ranked[] {
  const totals = grid.scores.map((row) => totalOf(row, weightsOf(grid)));
  const ranks = ranksOf(totals);
  return grid.options
    .map((option, index) => ({
      ...option,
      rank: ranks[index] ?? 0,
      total: totals[index] ?? 0,
      ceiling: totalOf(grid.scores[index] ?? [], weightsOf(grid), BEST),
    }))
    .sort((one, other) => one.rank - other.rank);
}

export const totalText = ({ total, ceiling }: Ranked): string =>
  ceiling > total ? `${total.toFixed(2)} (up to ${ceiling.toFixed(2)})` : total.toFixed(2);

export function rankingTable(material: Material, part: Rated): Compiled {
  const grid = gridOf(material, part);
  const parts = shares(weightsOf(grid));
  const rows = ranked(grid).map((option) => [
    ...[label(option.rank), label(option.name), figureCell(totalText(option), option, material)],
    ...scoreCells(option, material),
  ]);
  const note = `Scores run from 1 to 5 (best), and code weighs them. A score with no evidence counts as 1, and “up to” is the total had it been 5. ${material.input(criteria) ? 'The criteria are yours, weighed equally unless you gave weights.' : 'No criteria were given, so these are the standard ones.'}`;
  const headings = grid.columns.map(
    ({ name }, index) => `${capitalise(name)} (${percent(parts[index] ?? 0)})`,
  );
  return {
    blocks: table(['Rank', 'Option', 'Total', ...headings], rows),
    note: rows.length > 0 ? note : undefined,
  };
}

/** What stands between the first option and the others, in words. */
export function standingOf(grid: Grid): string[] {
  const all = ranked(grid);
  const [first, second] = all;
  if (!first || !second) return grid.caveats;
  const tied = all.filter(({ rank }) => rank === 1);
  const rivals = all.filter(({ rank, ceiling }) => rank > 1 && ceiling >= first.total);
  return [
    tied.length > 1
      ? `On a model's ratings, ${namesOf(tied)} tie for first place at ${first.total.toFixed(2)} out of 5.`
      : `On a model's ratings, ${namesOf([first])} comes first at ${first.total.toFixed(2)} out of 5, ahead of ${namesOf([second])} at ${second.total.toFixed(2)}.`,
    ...(rivals.length > 0
      ? [`${namesOf(rivals)} could match or pass it if the missing evidence were favourable.`]
      : []),
    ...grid.caveats,
  ];
}

export function sensitivity(material: Material, part: Rated): Compiled {
  const grid = gridOf(material, part);
  const all = ranked(grid);
  if (all.length < 2 || grid.columns.length < 2) return { blocks: [] };
  const leaders = all.filter(({ rank }) => rank === 1).map(({ id }) => id);
  const nameOf = (index: number) => namesOf(grid.options.slice(index, index + 1));
  const topples = ({ falls }: Crossing) => leaders.includes(grid.options[falls]?.id ?? '');

  const rows = shares(weightsOf(grid)).map((now, column) => {
    const found = crossings(grid.scores, weightsOf(grid), column);
    const inWords = (crossing: Crossing | undefined) =>
      crossing &&
      `${crossing.at > now ? 'Above' : 'Below'} ${percent(crossing.at)}, ${nameOf(crossing.rises)} passes ${nameOf(crossing.falls)}.`;
    const first = [
      found.find((one) => topples(one) && one.at < now),
      found.find((one) => topples(one) && one.at > now),
    ];
    return [
      ...[label(capitalise(grid.columns[column]?.name ?? '')), label(percent(now))],
      label(first.map(inWords).filter(Boolean).join(' ') || 'At no weight'),
      label(inWords(found.find((one) => !topples(one))) ?? 'At no weight'),
    ];
  });
  const blocks = table(
    ['Criterion', 'Weight now', 'First place changes', 'The nearest change below it'],
    rows,
  );
  const tie = leaders.length > 1 ? ' The tie for first place can break at any change of weight.' : '';
  return { blocks, note: `Each weight is moved by itself, and the others keep their proportions.${tie}` };
}
