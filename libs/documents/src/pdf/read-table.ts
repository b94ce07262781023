import { joinAll, type JoinLines } from '../hyphenation.js';
import { lastOf, runsOf, type Some } from '../lists.js';
import { isFigure } from '../table.js';
import type { Fragment, Line, Rules } from './geometry.js';
import { hasValues, headedBy, headerLines, type TableShape } from './header-lines.js';
import type { Column } from './paragraphs.js';
import { coveredBy, isRuledBetween, tableColumns, walledColumns, wallsAround } from './table-columns.js';

export interface PdfTable {
  rows: string[][];
  headerRows: number;
}

/** In lines. Anything taller is taken for many rows with no rules between them. */
const TALLEST_ROW = 15;
const TALLEST_ONLY_ROW = 5;

/** Reads the lines of a table as rows of cells. */
export function readTable(lines: Some<Line>, rules: Rules, join: JoinLines): PdfTable {
  const columns = walledColumns(lines, rules) ?? tableColumns(lines);
  const ruled = runsOf(lines, (line, run) => !isRuledBetween(lastOf(run), line, rules));
  const isWalled = lines.some((line) => wallsAround(line, rules).length > 2);
  const shape = { lines, ruled, columns, rules, isWalled };
  const header = headerLines(shape);
  const rows = ruled
    .map((group) => group.filter((line) => !header.includes(line)))
    .flatMap((group) => (isOneRow(group, shape) ? [group] : unruledRows(group, columns)))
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

/** Whether the lines between two rules are one row with wrapped cells, or several rows. */
function isOneRow(group: Line[], { ruled, columns, isWalled }: TableShape): boolean {
  if (!isWalled) return ruled.length > 3 && group.filter((line) => hasValues(line, columns)).length <= 1;
  const tallest = ruled.length > 2 ? TALLEST_ROW : TALLEST_ONLY_ROW;
  return ruled.length > 1 && group.length <= tallest && !isEvenStack(group, columns);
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
