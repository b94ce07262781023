import { groupBy, lastOf, runsOf, type Some } from '../lists.js';
import {
  type Box,
  type Fragment,
  leftOf,
  type Line,
  linesOf,
  rightOf,
  type Rules,
  widthOf,
} from './geometry.js';
import { wallsAround } from './table-columns.js';

const DEEPEST_CUT = 4;
const GUTTERS_TRIED = 8;

interface Band {
  fragments: Fragment[];
  inColumns: boolean;
}

/** Cuts a page into the stretches that are each read from top to bottom, in reading order. */
export function columnsOf(fragments: Fragment[], rules: Rules, depth = 0): Line[][] {
  const lines = linesOf(fragments);
  const [best] = (depth < DEEPEST_CUT ? possibleGutters(fragments) : [])
    .map((x) => {
      const bands = bandsAt(x, lines, rules);
      return { x, bands, weight: length(bands.flatMap((band) => (band.inColumns ? band.fragments : []))) };
    })
    .sort((a, b) => b.weight - a.weight || a.x - b.x);
  if (!best?.weight) return lines.length > 0 ? [lines] : [];
  return best.bands
    .flatMap((band) => (band.inColumns ? sidesOf(best.x, band.fragments) : [band.fragments]))
    .flatMap((part) => columnsOf(part, rules, depth + 1));
}

const length = (fragments: Fragment[]): number => fragments.reduce((sum, { text }) => sum + text.length, 0);

const sidesOf = (x: number, fragments: Fragment[]): [Fragment[], Fragment[]] => [
  fragments.filter(({ left }) => left < x),
  fragments.filter(({ left }) => left >= x),
];

/** A gutter lies just left of where much text starts. */
function possibleGutters(fragments: Fragment[]): number[] {
  const margin = leftOf(fragments) + 60;
  const inner = fragments.filter(({ left }) => left > margin);
  return [...groupBy(inner, ({ left }) => Math.round(left / 3)).values()]
    .sort((a, b) => length(b) - length(a))
    .slice(0, GUTTERS_TRIED)
    .map((aligned) => leftOf(aligned) - 2);
}

function bandsAt(x: number, lines: Line[], rules: Rules): Band[] {
  const crosses = ({ left, right }: Pick<Box, 'left' | 'right'>) => left < x && right > x;
  const dividers = rules.across.filter(({ left, right }) => left < x - 5 && right > x - 5);
  const isRuled = (from: number, to: number) => dividers.some(({ top }) => top > from && top < to);
  const isOpen = (line: Line) => !line.cells.some(crosses);
  const isOneSided = (piece: Some<Line>) => piece.every(({ left, right }) => left >= x || right <= x);
  const pieces = runsOf(lines, (line, run) => {
    const { baseline } = lastOf(run);
    const isNear = line.baseline - baseline < 2.2 * line.size && !isRuled(baseline, line.baseline);
    return isOpen(line) === isOpen(run[0]) && isNear;
  }).map((piece) => {
    const [{ baseline: top, size }, { baseline: bottom }] = [piece[0], lastOf(piece)];
    const isRuledRow =
      bottom - top < 250 && isRuled(top - 2 * size, top) && isRuled(bottom, bottom + 1.5 * size);
    const fragments = piece.flatMap(({ cells }) => cells);
    const isInGrid = piece.every((line) => {
      const walls = wallsAround(line, rules);
      return walls.length > 2 && walls.some((wall) => wall < x - 30) && walls.some((wall) => wall > x + 30);
    });
    const readsAcross = isInGrid || (!isOneSided(piece) && isDrawnAcross(x, fragments));
    const isTable = isRuledRow || (readsAcross && !isTwinProse(x, fragments));
    return { fragments, inColumns: isOpen(piece[0]) && !isTable };
  });
  const confirmed = merged(pieces).map(({ fragments, inColumns }) => ({
    fragments,
    inColumns: inColumns && areColumns(x, fragments),
  }));
  return merged(confirmed);
}

const merged = (bands: Band[]): Band[] =>
  runsOf(bands, (band, [first]) => band.inColumns === first.inColumns).map((run) => ({
    fragments: run.flatMap(({ fragments }) => fragments),
    inColumns: run[0].inColumns,
  }));

/** A table is drawn row by row, to and fro across the gap. Columns are mostly drawn one after the other. */
function isDrawnAcross(x: number, fragments: Fragment[]): boolean {
  const drawn = fragments.toSorted((a, b) => a.order - b.order);
  const turns = runsOf(drawn, (fragment, [first]) => fragment.left < x === first.left < x).length - 1;
  return turns >= Math.max(3, Math.min(...sidesOf(x, fragments).map((side) => side.length)) / 4);
}

function areColumns(x: number, fragments: Fragment[]): boolean {
  const sides = sidesOf(x, fragments);
  if (sides.some((side) => side.length === 0)) return false;
  if (isTwinProse(x, fragments)) return true;
  const isWide = sides.every((side) => rightOf(side) - leftOf(side) > 70);
  const isTall = sides.every((side) => side.length >= 12 && length(side) > side.length * 12);
  const hasProse = sides.some((side) => side.length >= 3 && isProse(side));
  return isWide && !isDrawnAcross(x, fragments) && (isTall || hasProse);
}

/** Running text on both sides, in lines of much the same width. */
function isTwinProse(x: number, fragments: Fragment[]): boolean {
  const [left, right] = sidesOf(x, fragments);
  const ratio = widest(left) / widest(right);
  return ratio > 0.7 && ratio < 1.4 && [left, right].every((side) => side.length >= 2 && isProse(side));
}

const widest = (fragments: Fragment[]): number =>
  fragments.reduce((width, fragment) => Math.max(width, widthOf(fragment)), 0);

function isProse(fragments: Fragment[]): boolean {
  const full = widest(fragments) * 0.7;
  const running = fragments.filter(
    (fragment) => widthOf(fragment) > full && (fragment.text.match(/\p{L}{2,}/gu)?.length ?? 0) >= 3,
  );
  return length(running) > length(fragments) * 0.55;
}
