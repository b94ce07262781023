import type { Cell } from '@warrant/contracts';

const MOST_STRAYS = 10;

const sourceOf = (row: Cell[] | undefined) => (row?.[0]?.type === 'source' ? row[0].source_id : undefined);

/** The row is of the same source as the one above, as the arms of a study are. */
export const repeatsSource = (rows: Cell[][], index: number): boolean =>
  sourceOf(rows[index]) !== undefined && sourceOf(rows[index]) === sourceOf(rows[index - 1]);

/** Strays are the rows of sources that were screened out and never cited. Many of them would fill pages. */
export function setStraysApart(
  rows: Cell[][],
  isReferenced: (source_id: string) => boolean,
): { rows: Cell[][]; strays: Cell[][] } {
  const isStray = (row: Cell[]) => row[0]?.type === 'source' && !isReferenced(row[0].source_id);
  const strays = rows.filter(isStray);
  return strays.length > MOST_STRAYS
    ? { rows: rows.filter((row) => !isStray(row)), strays }
    : { rows, strays: [] };
}
