import type { Cell } from '@warrant/contracts';

export const RATING = "(model's rating)";
export const RATING_NOTE = "A model's rating, or a figure computed from its ratings. No source states it.";

/** For each column, whether it holds ratings and nothing else, so that its header can say so for all of them. */
export const ratedColumns = (columns: string[], rows: Cell[][]): boolean[] =>
  columns.map((_, column) => {
    const filled = rows.flatMap((row) => row[column] ?? []).filter(({ type }) => type !== 'not_found');
    return filled.length > 0 && filled.every(({ type }) => type === 'rating');
  });
