import type { JoinLines } from '../hyphenation.js';
import { countLeading, groupBy, lastOf, runsOf, type Some } from '../lists.js';
import { isCaption, sectionDepth } from '../markers.js';
import { isFigure } from '../table.js';
import { centreOf, type Fragment, type Line, middleOf, type Rules, sameSize, widthOf } from './geometry.js';
import { type Column, columnOf } from './paragraphs.js';

export interface PdfTable {
  rows: string[][];
  headerRows: number;
}

/** How many lines with one cell, such as a wrapped cell or a group's title, may lie between two rows. */
const LONGEST_BRIDGE = 6;

/** Cuts a column into stretches of running text and tables. */
export function findTables(lines: Line[], rules: Rules): { lines: Some<Line>; isTable: boolean }[] {
  const width = widthOf(columnOf(lines));
  const walls = new Map(lines.map((line) => [line, wallsAround(line, rules)]));
  const isRow = (line: Line) => (walls.get(line) ?? 0) > 2 || (line.cells.length > 1 && !isSpacedProse(line));
  const isNote = (line: Line) => line.marked || /^[*†‡§¶] /.test(line.text) || isCaption(line.text);
  const couldBeInside = (line: Line) =>
    !isNote(line) && (isRow(line) || (walls.get(line) ?? 0) > 1 || widthOf(line) < width * 0.8);
  const tableOf = new Map<Line, Line>();
  const stretches = runsOf(lines, (line, stretch) => {
    const above = lastOf(stretch);
    const reach = isRow(line) || isRow(above) ? 3.2 : 2.2;
    return couldBeInside(line) && couldBeInside(above) && line.baseline - above.baseline < reach * line.size;
  });
  for (const stretch of stretches) {
    const rowIndexes = stretch.flatMap((line, index) => (isRow(line) ? [index] : []));
    for (const rows of runsOf(rowIndexes, (index, run) => index - lastOf(run) <= LONGEST_BRIDGE + 1)) {
      const body = stretch.slice(rows[0], lastOf(rows) + 1);
      const columns = columnsOf(body);
      if (rows.length < 2 || columns.length < 2 || isNumberedText(body)) continue;
      const overhang = (beyond: Line[], edge?: Line) =>
        beyond.slice(0, countLeading(beyond, (line, at) => isOverhang(line, beyond[at - 1] ?? edge, columns, rules)));
      const above = overhang(stretch.slice(Math.max(0, rows[0] - 3), rows[0]).reverse(), body[0]);
      const below = overhang(stretch.slice(lastOf(rows) + 1, lastOf(rows) + 1 + LONGEST_BRIDGE), body.at(-1));
      for (const line of [...above, ...body, ...below]) tableOf.set(line, body[0] ?? line);
    }
  }
  return runsOf(lines, (line, [first]) => tableOf.get(line) === tableOf.get(first)).map((run) => ({
    lines: run,
    isTable: tableOf.has(run[0]),
  }));
}

/** How many upright rules a line runs past. A box has two, and a grid more. */
function wallsAround(line: Line, { down }: Rules): number {
  const y = middleOf(line);
  const places = down.flatMap(({ left, top, bottom }) => (top < y && bottom > y ? [left] : []));
  const walls = runsOf(places.toSorted((a, b) => a - b), (x, run) => x - lastOf(run) < 8);
  return places.some((x) => x < line.left + 2) && places.some((x) => x > line.right - 2) ? walls.length : 0;
}

/** Justified text can have spaces as wide as the gap between two cells. */
const isSpacedProse = ({ cells, size, text }: Line): boolean =>
  /\p{Ll}{3} \p{Ll}{2}/u.test(text) &&
  !cells.some((cell) => isFigure(cell.text)) &&
  cells.every((cell, index) => cell.left - (cells[index - 1]?.right ?? cell.left) < size * 1.4);

/** Headings or clauses whose numbers hang in the margin. */
const isNumberedText = (lines: Line[]): boolean =>
  lines.every(({ cells, text }) => cells.length === 1 || (cells.length === 2 && /^[\d.]+$/.test(cells[0]?.text ?? '') && sectionDepth(text) && !isFigure(cells[1]?.text ?? '')));

/** Whether a line beyond a table's first or last full row is the rest of one of its cells. */
function isOverhang(line: Line, inner: Line | undefined, columns: Column[], rules: Rules): boolean {
  if (!inner || !sameSize(line.size, inner.size) || Math.abs(line.baseline - inner.baseline) > line.size * 1.45) return false;
  if (isRuledBetween(line, inner, rules)) return line.left > (columns[0]?.right ?? 0) && line.baseline < inner.baseline && line.font === inner.font && !isCaption(line.text) && wallsAround(line, rules) > 1;
  const covered = coveredBy(line, columns);
  return !covered.includes(0) || (covered.length === 1 && /^[\p{Ll}(]/u.test(line.text));
}

function isRuledBetween(a: Line, b: Line, { across }: Rules): boolean {
  const [from, to] = [Math.min(middleOf(a), middleOf(b)), Math.max(middleOf(a), middleOf(b))];
  const x = Math.min(a.left, b.left) + 2;
  return across.some(({ top, left, right }) => top > from && top < to && left < x && right > x);
}

/** The columns are where cells stand, taken from the fullest lines first so that a spanning cell joins none. */
function columnsOf(lines: Line[]): Column[] {
  const columns: Column[] = [];
  const cells = [...groupBy(lines, (line) => line.cells.length)]
    .sort(([a], [b]) => b - a)
    .flatMap(([, alike]) => alike.flatMap((line) => line.cells).sort((a, b) => widthOf(a) - widthOf(b)));
  for (const { left, right } of cells) {
    const [column, ...others] = columns.filter((other) => other.left < right && other.right > left);
    if (!column) columns.push({ left, right });
    else if (others.length === 0) Object.assign(column, { left: Math.min(left, column.left), right: Math.max(right, column.right) });
  }
  return columns.sort((a, b) => a.left - b.left);
}

const coveredBy = ({ left, right }: Column, columns: Column[]): number[] =>
  columns.flatMap((column, index) => (column.left < right && column.right > left ? [index] : []));

/** Reads the lines of a table as rows of cells. */
export function readTable(lines: Some<Line>, rules: Rules, join: JoinLines): PdfTable {
  const columns = columnsOf(lines);
  const ruled = runsOf(lines, (line, run) => !isRuledBetween(lastOf(run), line, rules));
  const hasFigures = ({ cells }: Line) => cells.some((cell) => isFigure(cell.text) && !/^(?:19|20)\d\d$|^\(?n ?=/i.test(cell.text) && coveredBy(cell, columns)[0] !== 0);
  const header = lines.slice(0, headerLength(lines, ruled, hasFigures, columns));
  const isGrid = ruled.length > 3 || wallsAround(lines[0], rules) > 2;
  const rows = ruled
    .map((group) => group.filter((line) => !header.includes(line)))
    .flatMap((group) => (isGrid && !isEvenStack(group, columns) ? [group] : unruledRows(group, columns)))
    .filter((row) => row.length > 0);

  const cellsOf = (row: Line[], place: (cell: Fragment) => number[]) => {
    const cells = columns.map(() => '');
    for (const cell of row.flatMap((line) => line.cells)) {
      for (const index of place(cell)) cells[index] = cells[index] ? join(cells[index], cell.text) : cell.text;
    }
    return cells;
  };
  const headerCells = cellsOf(header, (cell) => headedBy(cell, header, columns, rules));
  const bodyCells = rows.map((row) => cellsOf(row, (cell) => coveredBy(cell, columns).slice(0, 1)));
  return header.length > 0 ? { rows: [headerCells, ...bodyCells], headerRows: 1 } : { rows: bodyCells, headerRows: 0 };
}

function headerLength(lines: Some<Line>, ruled: Some<Line>[], hasFigures: (line: Line) => boolean, columns: Column[]): number {
  const isGroupTitle = (line: Line) => line.cells.length === 1 && coveredBy(line, columns)[0] === 0;
  const firstGroup = ruled.length > 1 ? (ruled[0] ?? []) : [];
  const isBold = ({ cells }: Line) => cells.every(({ font }) => font.bold);
  const wordy = countLeading(lines, (line) => isBold(line) || !hasFigures(line));
  if (firstGroup.length > 0 && firstGroup.length <= wordy) {
    if (firstGroup.every(isGroupTitle)) return 0;
    return columns.length > 2 || wordy < lines.length || firstGroup.every(isBold) ? firstGroup.length : 0;
  }
  const length = wordy < lines.length ? wordy : countLeading(lines, isBold) % lines.length || Number(columns.length > 2);
  return lines.slice(0, Math.min(length, 5)).findLastIndex((line) => !isGroupTitle(line)) + 1;
}

/** The columns under a header cell: those it covers, or those that the short rule beneath it spans. */
function headedBy(cell: Fragment, header: Line[], columns: Column[], { across }: Rules): number[] {
  const isLowest = cell.baseline > (header.at(-1)?.baseline ?? 0) - 1;
  const spans = across
    .filter((rule) => !isLowest && rule.top > cell.baseline && rule.top < cell.baseline + cell.size)
    .filter((rule) => rule.left < centreOf(cell) && rule.right > centreOf(cell))
    .map((rule) => columns.flatMap((column, index) => (centreOf(column) > rule.left && centreOf(column) < rule.right ? [index] : [])));
  return spans.find((span) => span.length > 0 && !span.includes(0)) ?? coveredBy(cell, columns);
}

/** Several rows between two rules, each complete on its own line. Uneven ones stay one row, as pairing them would be a guess. */
function isEvenStack(lines: Line[], columns: Column[]): boolean {
  const valued = lines.filter(({ cells }) => cells.some((cell) => coveredBy(cell, columns)[0] !== 0));
  return (
    valued.length > 1 &&
    valued.at(-1) === lines.at(-1) &&
    valued.every(({ cells }) => cells.length === valued[0]?.cells.length && cells.length > 1 && cells.slice(1).some(({ text }) => isFigure(text)))
  );
}

/** With no rules to go by, a line opens a row unless it reads as the rest of the one above. */
function unruledRows(lines: Line[], columns: Column[]): Line[][] {
  return runsOf(lines, (line, row) => {
    const above = lastOf(row);
    if (line.baseline - above.baseline < line.size * 0.8) return true;
    const hasLabel = coveredBy(line, columns)[0] === 0;
    const hasFigures = line.cells.some(({ text }) => isFigure(text) && !text.startsWith('('));
    if (!hasLabel) return !hasFigures;
    const aboveIsLabelOnly = row.every(({ cells }) => cells.length === 1);
    return /^[\p{Ll}(]/u.test(line.text) && (aboveIsLabelOnly || (!hasFigures && line.cells.length < columns.length));
  });
}
