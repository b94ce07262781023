import { Problem } from '@warrant/contracts';
import type { Row } from './table.js';

/** Merged and far-flung cells let a small file describe a vast table. */
const MOST_CELLS = 20_000_000;

export function checkCellCount(cells: number): void {
  if (cells > MOST_CELLS) {
    throw new Problem('too_large', `A table has more than ${MOST_CELLS / 1e6} million cells.`);
  }
}

interface SpanningCell {
  text: string;
  columns: number;
  rows: number;
}

/** Builds rows from cells that span, given as HTML gives them: a row omits what the rows above reach into. */
export function gridBuilder(): { rows: Row[]; addRow: (cells: SpanningCell[]) => void } {
  const rows: Row[] = [];
  const reaching: ({ text: string; until: number; isSpanned: boolean } | undefined)[] = [];
  const isTaken = (column: number) => (reaching[column]?.until ?? 0) > rows.length;
  function addRow(given: SpanningCell[]): void {
    let column = 0;
    for (const { text, columns, rows: depth } of given) {
      while (isTaken(column)) column++;
      for (let step = 0; step < Math.min(1000, Math.max(1, columns || 1)); step++) {
        reaching[column++] = { text, until: rows.length + Math.max(1, depth || 1), isSpanned: step > 0 };
      }
      checkCellCount(reaching.length * (rows.length + 1));
    }
    const cells = Array.from(reaching, (cell, index) => (isTaken(index) ? cell : undefined));
    rows.push({
      cells: cells.map((cell) => cell?.text ?? ''),
      spanned: cells.flatMap((cell, index) => (cell?.isSpanned ? [index] : [])),
    });
  }
  return { rows, addRow };
}
