import { runsOf, type Some } from '../lists.js';

/** Lengths are in points, from the top left corner of the page as it is read. */
export interface Box {
  left: number;
  right: number;
  top: number;
  bottom: number;
}

export interface Font {
  name: string;
  bold: boolean;
  italic: boolean;
  /** The width of each letter seen so far, in thousandths of an em. */
  widths: Map<string, number>;
}

/** Text on one baseline. */
export interface Run {
  text: string;
  left: number;
  right: number;
  baseline: number;
  size: number;
  font: Font;
  /** Its position in the order in which the page draws. */
  order: number;
}

/** Runs with no wide gap between them: a line of one column, or of one table cell. */
export interface Fragment extends Run {
  /** Whether it opens with a raised mark, as a footnote does. */
  marked: boolean;
  /** Whether all of it is in `font`, and not just most. */
  uniform: boolean;
}

/** The fragments that share a baseline, read as one. */
export interface Line extends Fragment {
  cells: Fragment[];
}

export interface Rules {
  across: Box[];
  down: Box[];
}

export interface Page {
  number: number;
  /** The number printed on it, or given as its label. */
  printed?: string;
  height: number;
  fragments: Fragment[];
  rules: Rules;
}

export const leftOf = (runs: Run[]): number => runs.reduce((x, { left }) => Math.min(x, left), Infinity);
export const rightOf = (runs: Run[]): number => runs.reduce((x, { right }) => Math.max(x, right), -Infinity);
export const widthOf = ({ left, right }: Pick<Box, 'left' | 'right'>): number => right - left;
export const centreOf = ({ left, right }: Pick<Box, 'left' | 'right'>): number => (left + right) / 2;
export const middleOf = ({ baseline, size }: Run): number => baseline - size * 0.3;
export const sameSize = (a: number, b: number): boolean => Math.abs(a - b) <= 0.06 * Math.max(a, b);

/** Whether `run` is a superscript or subscript to `base`. */
export function isScript(run: Run, base: Run): boolean {
  const rise = (base.baseline - run.baseline) / base.size;
  return run.size < base.size * 0.9 && Math.abs(rise) > 0.08 && rise < 0.75 && rise > -0.4;
}

export function isWalledOff(before: Run, after: Run, { down }: Rules): boolean {
  const y = middleOf(after);
  return down.some(
    ({ left, right, top, bottom }) =>
      right > before.right - 1 && left < after.left + 1 && top < y && bottom > y,
  );
}

/** The value that most of the text has. */
export function prevailing<T extends { text: string }, V>(runs: T[], valueOf: (run: T) => V): V | undefined {
  const weights = new Map<V, number>();
  for (const run of runs) weights.set(valueOf(run), (weights.get(valueOf(run)) ?? 0) + run.text.length);
  return [...weights].sort((a, b) => b[1] - a[1])[0]?.[0];
}

/** Runs that stand side by side, as one fragment that reads `text`. */
export function spanning(runs: Some<Run>, text: string): Fragment {
  // Scripts and inline code are smaller than their line, and a dropped capital is only one letter.
  const worded = runs.filter((run) => /\p{L}{2}/u.test(run.text));
  const size = (worded.length > 0 ? worded : runs).reduce((largest, run) => Math.max(largest, run.size), 0);
  const main = runs.find((run) => run.size === size) ?? runs[0];
  const font = prevailing(runs, (run) => run.font) ?? main.font;
  const uniform = runs.every((run) => run.font === font || run.size !== size || !/\p{L}{2}/u.test(run.text));
  return { ...main, text, font, left: runs[0].left, right: rightOf(runs), uniform, marked: false };
}

export function linesOf(fragments: Fragment[]): Line[] {
  const rows = runsOf(
    fragments.toSorted((a, b) => a.baseline - b.baseline),
    (next, [first]) => next.baseline - first.baseline < 0.3 * Math.min(first.size, next.size),
  );
  return rows.map((cells) => {
    cells.sort((a, b) => a.left - b.left);
    const line = spanning(cells, cells.map(({ text }) => text).join(' '));
    return { ...line, marked: cells[0].marked, uniform: cells.every((cell) => cell.uniform), cells };
  });
}
