import type { Table } from 'mdast';
import { textOf } from './nodes.js';

/** A longer word, such as an address, is broken across lines. */
const LONGEST_WORD = 16;
const PADDING = 4;
/** How many characters of a table's type fit across a page. */
const PAGE_WIDTH = 110;

const sum = (values: number[]): number => values.reduce((total, value) => total + value, 0);

export const cellTexts = ({ children }: Table): string[][] => children.map((row) => row.children.map(textOf));

/** In characters. Each column holds its longest word, and the room left goes to those with the most text. */
export function columnWidths(rows: string[][], room: number): number[] {
  const columns = (rows[0] ?? []).map((_, column) => {
    const texts = rows.map((row) => row[column] ?? '');
    const longestWord = texts
      .join(' ')
      .split(' ')
      .reduce((longest, word) => Math.max(longest, word.length), 0);
    // By squares, since a row is as tall as its longest cell: a few long cells need room more than many short ones.
    const fullness = 1 + Math.sqrt(sum(texts.map(({ length }) => length ** 2)));
    return { least: PADDING + Math.min(longestWord, LONGEST_WORD), fullness };
  });
  const spare = Math.max(0, room - sum(columns.map(({ least }) => least)));
  const allText = sum(columns.map(({ fullness }) => fullness));
  return columns.map(({ least, fullness }) => least + (spare * fullness) / allText);
}

/** Each column's part of the page's width. They add up to 1. */
export function columnShares(table: Table, pagesWide = 1): number[] {
  const widths = columnWidths(cellTexts(table), PAGE_WIDTH * pagesWide);
  return widths.map((width) => width / sum(widths));
}
