import { groupBy, lastOf, runsOf } from '../lists.js';
import { isFigure } from '../table.js';
import { centreOf, type Line, middleOf, type Rules, type Run, widthOf } from './geometry.js';
import type { Column } from './paragraphs.js';

const overlap = (a: Column, b: Column): number => Math.min(a.right, b.right) - Math.max(a.left, b.left);
const union = (a: Column, b: Column): Column => ({
  left: Math.min(a.left, b.left),
  right: Math.max(a.right, b.right),
});

/** A table's columns are where its cells stand, taken from the fullest lines first so that a spanning cell joins none. */
export function tableColumns(lines: Line[]): Column[] {
  const found: Column[] = [];
  const cells = [...groupBy(lines, (line) => line.cells.length)]
    .sort(([a], [b]) => b - a)
    .flatMap(([, alike]) => alike.flatMap((line) => line.cells).sort((a, b) => widthOf(a) - widthOf(b)));
  for (const { left, right } of cells) {
    const [column, ...others] = found.filter((other) => overlap(other, { left, right }) > 0);
    if (!column) found.push({ left, right });
    else if (others.length === 0) Object.assign(column, union(column, { left, right }));
  }
  found.sort((a, b) => a.left - b.left);
  // A header set flush left over centred figures stands beside them, yet the two never share a line.
  const filled = lines.map((line) => line.cells.map((cell) => mainColumn(cell, found)));
  const fullLines = (index: number) =>
    filled.flatMap((own, line) => (own.length > 1 && own.includes(index) ? [line] : []));
  const areOne = (left: number, right: number) => {
    const [a, b] = [fullLines(left), fullLines(right)];
    const isAbove = (upper: number[], lower: number[]) => (upper.at(-1) ?? -1) < (lower[0] ?? Infinity);
    return isAbove(a, b) || isAbove(b, a);
  };
  const gapAfter = (index: number) => (found[index + 1]?.left ?? Infinity) - (found[index]?.right ?? 0);
  const merges = (index: number) =>
    areOne(index, index + 1) &&
    !(index + 2 < found.length && gapAfter(index + 1) < gapAfter(index) && areOne(index + 1, index + 2));
  return runsOf([...found.entries()], ([index], run) => run.length === 1 && merges(index - 1)).map((run) =>
    union(run[0][1], lastOf(run)[1]),
  );
}

function mainColumn(cell: Column, columns: Column[]): number {
  const overlaps = columns.map((column) => overlap(column, cell));
  return overlaps.indexOf(Math.max(...overlaps));
}

/** The columns that a cell stands in: at least one. */
export function coveredBy(cell: Column, columns: Column[]): number[] {
  const covered = columns.flatMap((column, index) =>
    overlap(column, cell) > Math.min(widthOf(column), widthOf(cell)) / 2 ? [index] : [],
  );
  return covered.length > 0 ? covered : [mainColumn(cell, columns)];
}

export const columnsWithin = ({ left, right }: Column, columns: Column[]): number[] =>
  columns.flatMap((column, index) => (centreOf(column) > left && centreOf(column) < right ? [index] : []));

/** Where upright rules pass a run, from left to right, if they enclose it. A box has two, and a grid more. */
export function wallsAround(run: Run, { down }: Rules): number[] {
  const y = middleOf(run);
  const places = down
    .flatMap(({ left, top, bottom }) => (top < y && bottom > y ? [left] : []))
    .sort((a, b) => a - b);
  const isEnclosed = places.some((x) => x < run.left + 2) && places.some((x) => x > run.right - 2);
  return isEnclosed ? runsOf(places, (x, wall) => x - lastOf(wall) < 8).map(([x]) => x) : [];
}

/** A grid's columns lie between its walls, unless it has walls round groups of columns only. */
export function walledColumns(lines: Line[], rules: Rules): Column[] | undefined {
  const walls = lines
    .map((line) => wallsAround(line, rules))
    .reduce((most, own) => (own.length > most.length ? own : most));
  const columns = walls.slice(1).map((right, index) => ({ left: walls[index] ?? right, right }));
  const lumpsFigures = lines.some(({ cells }) => {
    const homes = cells.filter(({ text }) => isFigure(text)).map((cell) => mainColumn(cell, columns));
    return new Set(homes).size < homes.length;
  });
  return columns.length > 1 && !lumpsFigures ? columns : undefined;
}

/** In a grid, a rule that starts at a wall parts two rows even if a tall cell keeps it from the first column. */
export function isRuledBetween(a: Line, b: Line, rules: Rules): boolean {
  const [from, to] = [Math.min(middleOf(a), middleOf(b)), Math.max(middleOf(a), middleOf(b))];
  const x = Math.min(a.left, b.left) + 2;
  const walls = wallsAround(a, rules).slice(0, -1);
  return rules.across.some(
    ({ top, left, right }) =>
      top > from &&
      top < to &&
      ((left < x && right > x) || walls.some((wall) => Math.abs(wall - left) < 1.5)),
  );
}
