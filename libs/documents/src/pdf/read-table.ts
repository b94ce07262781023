import { joinAll, type JoinLines } from '../hyphenation.js';
import { countLeading, lastOf, runsOf, type Some } from '../lists.js';
import { isFigure } from '../table.js';
import { centreOf, type Fragment, type Line, type Rules } from './geometry.js';
import type { Column } from './paragraphs.js';
import { columnsWithin, coveredBy, isRuledBetween, tableColumns, wallsAround } from './table-columns.js';

export interface PdfTable {
  rows: string[][];
  headerRows: number;
}

/** Reads the lines of a table as rows of cells. */
export function readTable(lines: Some<Line>, rules: Rules, join: JoinLines): PdfTable {
  const columns = tableColumns(lines);
  const ruled = runsOf(lines, (line, run) => !isRuledBetween(lastOf(run), line, rules));
  const hasFigures = ({ cells }: Line) =>
    cells.some(
      (cell) =>
        isFigure(cell.text) &&
        !/^(?:19|20)\d\d$|^\(?n ?=/i.test(cell.text) &&
        coveredBy(cell, columns)[0] !== 0,
    );
  const isWalled = lines.some((line) => wallsAround(line, rules).length > 2);
  const length = headerLength(lines, ruled, hasFigures, columns);
  const cutsRow = isWalled && ruled.length > 1 && length < (ruled[0]?.length ?? 0);
  const header = cutsRow ? [] : lines.slice(0, length);
  const isGrid = ruled.length > 3 || (isWalled && ruled.length > 2);
  const rows = ruled
    .map((group) => group.filter((line) => !header.includes(line)))
    .flatMap((group) => (isGrid && !isEvenStack(group, columns) ? [group] : unruledRows(group, columns)))
    .filter((row) => row.length > 0);

  const cellsOf = (row: Line[], place: (cell: Fragment) => number[]) => {
    const cells = columns.map((): string[] => []);
    for (const cell of row.flatMap((line) => line.cells)) {
      for (const index of place(cell)) cells[index]?.push(cell.text);
    }
    return cells.map((parts) => joinAll(parts, join));
  };
  const headerCells = cellsOf(header, (cell) => headedBy(cell, header, columns, rules));
  const bodyCells = rows.map((row) => cellsOf(row, (cell) => coveredBy(cell, columns).slice(0, 1)));
  return header.length > 0
    ? { rows: [headerCells, ...bodyCells], headerRows: 1 }
    : { rows: bodyCells, headerRows: 0 };
}

function headerLength(
  lines: Some<Line>,
  ruled: Some<Line>[],
  hasFigures: (line: Line) => boolean,
  columns: Column[],
): number {
  const isGroupTitle = (line: Line) => line.cells.length === 1 && coveredBy(line, columns)[0] === 0;
  const firstGroup = ruled.length > 1 ? (ruled[0] ?? []) : [];
  const isBold = ({ cells }: Line) => cells.every(({ font }) => font.bold);
  const wordy = countLeading(lines, (line) => isBold(line) || !hasFigures(line));
  if (firstGroup.length > 0 && firstGroup.length <= Math.min(wordy, 10)) {
    if (firstGroup.every(isGroupTitle)) return 0;
    return columns.length > 2 || wordy < lines.length || firstGroup.every(isBold) ? firstGroup.length : 0;
  }
  const length =
    wordy < lines.length ? wordy : countLeading(lines, isBold) % lines.length || Number(columns.length > 2);
  return lines.slice(0, Math.min(length, 5)).findLastIndex((line) => !isGroupTitle(line)) + 1;
}

/** The columns under a header cell: those between its walls, over the short rule beneath it, or that it covers. */
function headedBy(cell: Fragment, header: Line[], columns: Column[], rules: Rules): number[] {
  const x = centreOf(cell);
  const walls = wallsAround(cell, rules);
  const walled = columnsWithin(
    { left: walls.findLast((wall) => wall < x) ?? x, right: walls.find((wall) => wall > x) ?? x },
    columns,
  );
  if (walls.length > 2 && walled.length > 0) return walled;
  const isLowest = cell.baseline > (header.at(-1)?.baseline ?? 0) - 1;
  const spans = rules.across
    .filter(
      ({ top, left, right }) =>
        !isLowest && top > cell.baseline && top < cell.baseline + cell.size && left < x && right > x,
    )
    .map((rule) => columnsWithin(rule, columns));
  return spans.find((span) => span.length > 0 && !span.includes(0)) ?? coveredBy(cell, columns);
}

/** Several rows between two rules, each complete on its own line. Uneven ones stay one row, as pairing them would be a guess. */
function isEvenStack(lines: Line[], columns: Column[]): boolean {
  const valued = lines.filter(({ cells }) => cells.some((cell) => coveredBy(cell, columns)[0] !== 0));
  return (
    valued.length > 1 &&
    valued.at(-1) === lines.at(-1) &&
    valued.every(
      ({ cells }) =>
        cells.length === valued[0]?.cells.length &&
        cells.length > 1 &&
        cells.slice(1).some(({ text }) => isFigure(text)),
    )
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
    return (
      /^[\p{Ll}(]/u.test(line.text) &&
      (aboveIsLabelOnly || (!hasFigures && line.cells.length < columns.length))
    );
  });
}
