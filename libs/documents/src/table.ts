import type { DataTable, Place, TextBlock } from '@warrant/contracts';
import { countLeading } from './lists.js';

/** A merged cell's text stands in every cell that it covers. */
export interface Row {
  cells: string[];
  place?: Place;
  /** The columns whose text is that of the merged cell to their left. */
  spanned?: number[];
}

export interface Grid {
  role: 'table';
  rows: Row[];
  /** How many rows at the top are headers, where the file says. */
  headerRows?: number;
  name?: string;
}

export interface ReadTable {
  /** Rows above the header, such as a title. */
  preamble: TextBlock[];
  header: TextBlock[];
  body: TextBlock[];
  data: Omit<DataTable, 'name'>;
}

const MOST_HEADER_ROWS = 4;

/** A number, with whatever signs, brackets, short units or further numbers come with it. */
export const isFigure = (text: string): boolean => /^[^\p{L}\d]{0,3}\d/u.test(text) && !/\p{L}{5}/u.test(text);

const ownCells = ({ cells, spanned }: Row): string[] => {
  const covered = new Set(spanned);
  return cells.filter((cell, index) => cell && !covered.has(index));
};

/** Finds a grid's header, and gives its rows both as citable text and as data. */
export function readGrid({ rows: all, headerRows }: Grid): ReadTable {
  const rows = all.filter(({ cells }) => cells.some(Boolean));
  const titles = headerRows === 0 ? 0 : preambleLength(rows);
  const table = rows.slice(titles);
  const used = usedColumns(table);
  const depth = Math.min(headerRows && headerRows > titles ? headerRows - titles : (headerRows === 0 ? 0 : headerDepth(table)), Math.max(0, table.length - 1));
  const [head, body] = [table.slice(0, depth), table.slice(depth)];
  const names = used.map((column) => [...new Set(head.map(({ cells }) => cells[column]))].filter(Boolean).join(' '));
  const textOf = (row: Row) => (ownCells(row).length === 1 && row.spanned?.length ? ownCells(row) : used.map((column) => row.cells[column] ?? '')).join(' | ').trim();
  return {
    preamble: rows.slice(0, titles).map((row) => ({ role: 'paragraph', text: ownCells(row).join(' '), place: row.place })),
    header: head.slice(0, 1).map(({ place }) => ({ role: 'table_header', text: names.join(' | ').trim(), place })),
    body: body.map((row) => ({ role: 'table_row', text: textOf(row), place: row.place })),
    data: { columns: distinct(names), rows: body.map(({ cells }) => used.map((column) => cells[column] ?? '')) },
  };
}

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

/** Titles and notes above a table fill far fewer cells than its rows do. */
function preambleLength(rows: Row[]): number {
  const sample = rows.slice(0, 50);
  const width = sample.reduce((most, row) => Math.max(most, ownCells(row).length), 0);
  const firstColumn = usedColumns(sample)[0] ?? 0;
  const length = countLeading(sample, (row, index) => {
    const own = ownCells(row);
    const isLabelled = own.length === 2 && width > 2 && (own[0] ?? '').endsWith(':');
    const next = sample[index + 1];
    const isSparse = own.length === 2 && width > 4 && !row.spanned?.length && next && !ownCells(next).some(isFigure) && Boolean(row.cells[firstColumn + 1]) && !next.cells.slice(firstColumn, firstColumn + 2).includes('');
    return Boolean(row.cells[firstColumn]) && ((own.length === 1 && width > 1) || isLabelled || Boolean(isSparse));
  });
  return length < sample.length ? length : 0;
}

/** A header goes on below a row whose cells each head several columns. A first row of plain numbers is no header. */
function headerDepth(rows: Row[]): number {
  const isValue = (cell: string) => /^[-+]?[\d.,]+$/.test(cell) && !/^(?:19|20)\d\d$/.test(cell);
  const [first] = rows;
  if (!first || ownCells(first).every(isValue)) return 0;
  const groups = countLeading(rows.slice(0, MOST_HEADER_ROWS - 1), (row, index) => {
    const below = rows[index + 1];
    if (!below || ownCells(below).some(isValue)) return false;
    const isSplitBelow = row.spanned?.some((column) => below.cells[column] && !below.spanned?.includes(column));
    return Boolean(isSplitBelow);
  });
  return groups + 1;
}

/** Every column needs a name of its own to be computed on. */
function distinct(names: string[]): string[] {
  const seen = new Map<string, number>();
  return names.map((given, index) => {
    const name = given || `Column ${index + 1}`;
    const count = (seen.get(name) ?? 0) + 1;
    seen.set(name, count);
    return count > 1 ? `${name} (${count})` : name;
  });
}
