import { countLeading, lastOf, runsOf, type Some } from '../lists.js';
import { isCaption, sectionDepth } from '../markers.js';
import { isFigure } from '../table.js';
import { type Line, type Rules, sameSize, widthOf } from './geometry.js';
import { type Column, columnOf } from './paragraphs.js';
import { coveredBy, isRuledBetween, tableColumns, walledColumns, wallsAround } from './table-columns.js';

/** How many lines with one cell, such as a wrapped cell or a group's title, may lie between two rows. */
const LONGEST_BRIDGE = 6;

/** Cuts a column into stretches of running text and tables. */
export function findTables(lines: Line[], rules: Rules): { lines: Some<Line>; isTable: boolean }[] {
  const width = widthOf(columnOf(lines));
  const walls = new Map(lines.map((line) => [line, wallsAround(line, rules).length]));
  const isRow = (line: Line) => (walls.get(line) ?? 0) > 2 || (line.cells.length > 1 && !isSpacedProse(line));
  const isNote = (line: Line) => line.marked || /^[*†‡§¶] /.test(line.text) || isCaption(line.text);
  const couldBeInside = (line: Line) =>
    !isNote(line) && (isRow(line) || (walls.get(line) ?? 0) > 1 || widthOf(line) < width * 0.8);
  const tableOf = new Map<Line, Line>();
  const stretches = runsOf(lines, (line, stretch) => {
    const above = lastOf(stretch);
    const reach = isRow(line) || isRow(above) ? 3.2 : 2.2;
    const leavesGrid = (walls.get(above) ?? 0) > 2 && walls.get(line) === 0 && !isRow(line);
    return (
      !leavesGrid &&
      couldBeInside(line) &&
      couldBeInside(above) &&
      line.size < above.size * 1.15 &&
      line.baseline - above.baseline < reach * line.size
    );
  });
  for (const stretch of stretches) {
    const rowIndexes = stretch.flatMap((line, index) => (isRow(line) ? [index] : []));
    for (const rows of runsOf(rowIndexes, (index, run) => index - lastOf(run) <= LONGEST_BRIDGE + 1)) {
      const body = stretch.slice(rows[0], lastOf(rows) + 1);
      const columns = walledColumns(body, rules) ?? tableColumns(body);
      const filled = new Set(body.flatMap(({ cells }) => cells.map((cell) => coveredBy(cell, columns)[0])));
      if (rows.length < 2 || filled.size < 2 || isNumberedText(body)) continue;
      const overhang = (beyond: Line[], edge?: Line) =>
        beyond.slice(
          0,
          countLeading(beyond, (line, at) => isOverhang(line, beyond[at - 1] ?? edge, columns, rules)),
        );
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

/** Justified text can have spaces as wide as the gap between two cells. */
const isSpacedProse = ({ cells, size, text }: Line): boolean =>
  /\p{Ll}{3} \p{Ll}{2}/u.test(text) &&
  !cells.some((cell) => isFigure(cell.text)) &&
  cells.every((cell, index) => cell.left - (cells[index - 1]?.right ?? cell.left) < size * 1.6);

/** Headings or clauses whose numbers hang in the margin. */
const isNumberedText = (lines: Line[]): boolean =>
  lines.some(({ cells }) => cells.length === 2) &&
  lines.every(
    ({ cells, text }) =>
      cells.length === 1 ||
      (cells.length === 2 &&
        /^[\d.]+$/.test(cells[0]?.text ?? '') &&
        sectionDepth(text) &&
        !isFigure(cells[1]?.text ?? '')),
  );

/** Whether a line beyond a table's first or last full row still belongs to it. */
function isOverhang(line: Line, inner: Line | undefined, columns: Column[], rules: Rules): boolean {
  if (
    !inner ||
    !sameSize(line.size, inner.size) ||
    Math.abs(line.baseline - inner.baseline) > line.size * 1.6
  )
    return false;
  const [own, within] = [wallsAround(line, rules), wallsAround(inner, rules)];
  if (own.length > 1 && own[0] === within[0]) return true;
  const covered = coveredBy(line, columns);
  return (
    !isRuledBetween(line, inner, rules) &&
    (!covered.includes(0) || (covered.length === 1 && /^[\p{Ll}(]/u.test(line.text)))
  );
}
