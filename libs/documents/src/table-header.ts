import { countLeading } from './lists.js';
import type { Row } from './table.js';

const MOST_HEADER_ROWS = 5;
const SAMPLE_ROWS = 50;

/** The filled cells of a row, counting a merged cell once. */
export function ownCells({ cells, spanned }: Row): string[] {
  const covered = new Set(spanned);
  return cells.filter((cell, column) => cell && !covered.has(column));
}

const isValue = (cell = ''): boolean => /^[-+−]?[\d.,]+%?$/.test(cell) && !/^(?:19|20)\d\d$/.test(cell);

/** How many rows are titles or notes above a table whose first column is `first`. They fill only a cell or two. */
export function preambleLength(rows: Row[], first: number): number {
  const sample = rows.slice(0, SAMPLE_ROWS);
  const width = Math.max(...sample.map((row) => ownCells(row).length));
  const length = countLeading(sample, (row) => {
    const [label = '', ...values] = ownCells(row);
    if (!row.cells[first]) return false;
    if (values.length === 0) return width > 1;
    const isPair = values.length === 1 && Boolean(row.cells[first + 1]) && !row.spanned?.length;
    return isPair && width > (label.endsWith(':') ? 2 : 4);
  });
  return length < sample.length ? length : 0;
}

/** How many rows are headers: those `stated` or `frozen`, and any that divide a group of columns or give units. */
export function headerDepth(rows: Row[], stated: number, frozen: number): number {
  const [first] = rows;
  if (!first || (stated < 1 && first.cells[0] && ownCells(first).every(isValue))) return 0;
  const further = countLeading(rows.slice(1, MOST_HEADER_ROWS), (row, index) => {
    if (index + 1 < stated) return true;
    const [above = first, , below = row] = rows.slice(index, index + 3);
    return (
      !row.cells.some(isValue) &&
      (index + 1 < frozen || dividesGroups(row, above, below) || givesUnits(row, below))
    );
  });
  return further + 1;
}

function dividesGroups({ cells, spanned }: Row, above: Row, below: Row): boolean {
  const isDivided = (column: number) =>
    cells[column] && !spanned?.includes(column) && cells[column] !== above.cells[column];
  // A CSV file cannot merge cells, so a group's name is followed by empty ones.
  const isUnderGap = (cell: string, column: number) => column > 0 && cell && !above.cells[column];
  return (
    Boolean(above.spanned?.some(isDivided)) ||
    (cells.some(isUnderGap) && cells.some((cell, column) => cell && isValue(below.cells[column])))
  );
}

const givesUnits = ({ cells }: Row, below: Row): boolean =>
  cells.every(
    (cell, column) =>
      !cell ||
      /^[([].{1,20}[)\]]$/.test(cell) ||
      (isValue(below.cells[column]) && !/^(?:n\/?a|nan|null|[<>].*)$/i.test(cell) && !/^\W?\d/.test(cell)),
  );

/** Each column's header, read from the top down. */
export function headings(head: string[][], width: number): string[] {
  const filled = head.map((cells, row) => {
    const isGroups = head[row + 1]?.every(Boolean);
    let group = '';
    return cells.map((cell) => (isGroups ? (group = cell || group) : cell));
  });
  return Array.from({ length: width }, (_, column) =>
    [...new Set(filled.map((cells) => cells[column]))].filter((cell) => cell && cell !== '-').join(' '),
  );
}

/** The names that columns are computed on by, each different. */
export function columnNames(head: string[][], width: number): string[] {
  const isComplete = (cells: string[]) => cells.every(Boolean) && new Set(cells).size === width;
  // Clinical data sets put variable names, such as USUBJID, under their labels. Analysts go by those.
  const variables = head.find(
    (cells) => isComplete(cells) && cells.every((cell) => /^[A-Z][A-Z\d_]{2,}$/.test(cell)),
  );
  const ungrouped = head[0]?.includes('') ? head.find(isComplete) : undefined;
  const seen = new Map<string, number>();
  return (variables ?? ungrouped ?? headings(head, width)).map((given, index) => {
    const name = given || `Column ${index + 1}`;
    const count = (seen.get(name) ?? 0) + 1;
    seen.set(name, count);
    return count > 1 ? `${name} (${count})` : name;
  });
}
