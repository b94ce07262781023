import type { DataTable, Place, TextBlock } from '@warrant/contracts';
import { countLeading } from './lists.js';
import { columnNames, headerDepth, headings, ownCells, preambleLength } from './table-header.js';

/** A merged cell's text stands in every cell that it covers. */
export interface Row {
  cells: string[];
  place?: Place;
  /** The columns whose text is that of the merged cell to their left. */
  spanned?: number[];
  /** How much of its last cell stands on the next page. */
  runsOn?: { length: number; place: Place };
}

export interface Grid {
  role: 'table';
  rows: Row[];
  /** How many rows at the top are headers, where the file says. */
  headerRows?: number;
  /** How many rows a sheet keeps in view as it scrolls. */
  frozenRows?: number;
  name?: string;
}

interface ReadTable {
  /** Rows above the header, such as a title. */
  preamble: TextBlock[];
  header: TextBlock[];
  body: TextBlock[];
  data: Omit<DataTable, 'name'>;
}

const TOTAL = /^(?:(?:grand )?totals?|sum):?$/i;

/** A number, with whatever signs, brackets, short units or further numbers come with it. */
export const isFigure = (text: string): boolean =>
  /^[^\p{L}\d]{0,3}\d/u.test(text) && !/\p{L}{5}/u.test(text);

/** Finds a grid's header, and gives its rows both as citable text and as data. */
export function readGrid({ rows: all, headerRows, frozenRows = 0 }: Grid): ReadTable {
  const rows = all.filter(({ cells }) => cells.some(Boolean));
  const isHeadless = headerRows === 0;
  const titles = isHeadless ? 0 : preambleLength(rows, usedColumns(rows)[0] ?? 0);
  const table = rows.slice(titles);
  const depth = isHeadless ? 0 : headerDepth(table, (headerRows ?? 0) - titles, frozenRows - titles);
  const head = table.slice(0, depth < table.length ? depth : Math.min(1, table.length - 1));
  const body = table.slice(head.length);
  const used = usedColumns(table);
  const cellsOf = ({ cells }: Row) => used.map((column) => cells[column] ?? '');
  const isLone = (row: Row) => used.length > 1 && ownCells(row).length === 1 && cellsOf(row)[0] !== '';

  function blockOf(row: Row): TextBlock {
    const { place, runsOn, spanned } = row;
    // Where there is no header, a group's title is what its rows must be read with.
    const headsGroup = isHeadless && isLone(row) && row !== body.at(-1);
    const text = lineOf(headsGroup || (isLone(row) && spanned?.length) ? ownCells(row) : cellsOf(row));
    const page_breaks = runsOn && [
      { offset: text.length - runsOn.length, place: { ...place, ...runsOn.place } },
    ];
    return {
      role: headsGroup ? 'table_header' : 'table_row',
      text,
      place,
      ...(page_breaks && { page_breaks }),
    };
  }

  // A total or a note under the last row can be cited, but is no observation.
  const closing = countLeading(body.toReversed(), (row) => {
    const [label = ''] = ownCells(row);
    return (
      used.length > 1 && (TOTAL.test(label) || (isLone(row) && /\S+ \S+ \S|: /.test(label.slice(0, 200))))
    );
  });
  return {
    preamble: rows
      .slice(0, titles)
      .map((row) => ({ role: 'paragraph', text: ownCells(row).join(' '), place: row.place })),
    header: head.slice(0, 1).map(({ place }) => ({
      role: 'table_header',
      text: lineOf(headings(head.map(cellsOf), used.length)),
      place,
    })),
    body: body.map(blockOf),
    data: {
      columns: columnNames(head.map(cellsOf), used.length),
      rows: body.slice(0, body.length - (closing % body.length)).map(cellsOf),
    },
  };
}

/** A bar inside a cell would shift every later cell from under its header. */
const lineOf = (cells: string[]): string =>
  cells
    .map((cell) => cell.replace(/(?<!\S)\|(?!\S)/g, '¦'))
    .join(' | ')
    .trim();

function usedColumns(rows: Row[]): number[] {
  const used = new Set<number>();
  for (const { cells, spanned } of rows) {
    const covered = new Set(spanned);
    cells.forEach((cell, column) => {
      if (cell && !covered.has(column)) used.add(column);
    });
  }
  return [...used].sort((a, b) => a - b);
}
