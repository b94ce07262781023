import type { DataTable, Place, TextBlock } from '@warrant/contracts';
import { countLeading } from './lists.js';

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

export interface ReadTable {
  /** Rows above the header, such as a title. */
  preamble: TextBlock[];
  header: TextBlock[];
  body: TextBlock[];
  data: Omit<DataTable, 'name'>;
}

const MOST_HEADER_ROWS = 5;

/** A number, with whatever signs, brackets, short units or further numbers come with it. */
export const isFigure = (text: string): boolean => /^[^\p{L}\d]{0,3}\d/u.test(text) && !/\p{L}{5}/u.test(text);

const ownCells = ({ cells, spanned }: Row): string[] => {
  const covered = new Set(spanned);
  return cells.filter((cell, index) => cell && !covered.has(index));
};

/** Finds a grid's header, and gives its rows both as citable text and as data. */
export function readGrid({ rows: all, headerRows, frozenRows = 0 }: Grid): ReadTable {
  const rows = all.filter(({ cells }) => cells.some(Boolean));
  const titles = headerRows === 0 ? 0 : preambleLength(rows);
  const table = rows.slice(titles);
  const depth = headerRows === 0 ? 0 : headerDepth(table, (headerRows ?? 0) - titles, frozenRows - titles);
  const head = table.slice(0, depth < table.length ? depth : 0);
  const body = table.slice(head.length);
  const used = usedColumns(table);
  const cellsOf = ({ cells }: Row) => used.map((column) => cells[column] ?? '');
  const names = used.map((column) => [...new Set(head.map(({ cells }) => cells[column]))].filter(Boolean).join(' '));

  const blockOf = (row: Row): TextBlock => {
    const { place, runsOn, spanned } = row;
    const isTitle = used.length > 1 && ownCells(row).length === 1 && Boolean(row.cells[used[0] ?? 0]) && (head.length === 0 || Boolean(spanned?.length));
    const text = (isTitle ? ownCells(row) : cellsOf(row)).join(' | ').trim();
    const breaks = runsOn && { page_breaks: [{ offset: text.length - runsOn.length, place: { ...place, ...runsOn.place } }] };
    // Where there is no header, a group's title is what its rows must be read with.
    return { role: isTitle && head.length === 0 && row !== body.at(-1) && headerRows === 0 ? 'table_header' : 'table_row', text, place, ...breaks };
  };
  return {
    preamble: rows.slice(0, titles).map((row) => ({ role: 'paragraph', text: ownCells(row).join(' '), place: row.place })),
    header: head.slice(0, 1).map(({ place }) => ({ role: 'table_header', text: names.join(' | ').trim(), place })),
    body: body.map(blockOf),
    data: { columns: distinct(variableNames(head.map(cellsOf)) ?? names), rows: body.map(cellsOf) },
  };
}

/** Clinical data sets put a row of variable names, such as USUBJID, under their labels. Analysts go by those. */
const variableNames = (head: string[][]): string[] | undefined =>
  head.find((cells) => cells.every((cell) => /^[A-Z][A-Z\d_]{2,}$/.test(cell)) && new Set(cells).size === cells.length);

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

const isValue = (cell: string): boolean => /^[-+]?[\d.,]+%?$/.test(cell) && !/^(?:19|20)\d\d$/.test(cell);

/** A header goes on while its rows are frozen, head groups of columns or give units. Plain numbers are no header. */
function headerDepth(rows: Row[], stated: number, frozen: number): number {
  const [first] = rows;
  if (!first || (stated < 1 && ownCells(first).every(isValue) && first.cells[0])) return 0;
  const further = countLeading(rows.slice(1, MOST_HEADER_ROWS), (row, index) => {
    const own = ownCells(row);
    const dividesGroup = rows[index]?.spanned?.some((column) => row.cells[column] && !row.spanned?.includes(column) && row.cells[column] !== rows[index]?.cells[column]);
    const givesUnits = own.every((cell) => /^[([].{1,20}[)\]]$/.test(cell));
    return index + 1 < stated || (!own.some(isValue) && (index + 1 < frozen || Boolean(dividesGroup) || givesUnits));
  });
  return further + 1;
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
