import type { TextBlock } from '@warrant/contracts';
import { paragraph } from './draft.js';
import { all, elementsIn, takeOut, textOf, type Element } from './markup.js';
import { clip, present, unique } from './text.js';

/** With these, a few bytes of spanning cells cannot become a great deal of text. */
const MAX_SPAN = 30;
const MAX_REPEATED = 200;

/** An HTML-like table, as drug labels and articles have them: its header, its rows, then its notes. */
export function tableBlocks(element: Element): TextBlock[] {
  const { rest: table, taken: notes } = takeOut(element, ['footnote', 'tfoot']);
  const head = all(table, 'thead', 'tr');
  const rows = gridOf([...head, ...all(table, 'tbody', 'tr'), ...all(table, 'tr')]);
  const headerRows = rows.splice(0, head.length || (rows.length > 1 ? 1 : 0));
  const columns: string[][] = [];
  for (const row of headerRows) row.forEach((cell, index) => (columns[index] ??= []).push(cell));
  const header = columns.map((cells) => unique(present(cells)).join(', '));
  return [
    ...line('table_header', header),
    ...rows.flatMap((cells) => line('table_row', cells)),
    ...notes.map((note) => paragraph(textOf(note))),
  ];
}

const line = (role: TextBlock['role'], cells: string[]): TextBlock[] =>
  cells.some(Boolean) ? [{ role, text: cells.join(' | ').trim() }] : [];

/** A cell that spans is repeated, so that each row can be read alone and each value stays under its header. */
function gridOf(rows: Element[]): string[][] {
  const grid = rows.map((): (string | undefined)[] => []);
  rows.forEach((row, top) => {
    const cells = elementsIn(row);
    let left = 0;
    for (const cell of cells) {
      while (grid[top]?.[left] !== undefined) left++;
      const text = textOf(cell).replaceAll('|', '/');
      const width = cells.length === 1 && left === 0 ? 1 : spanOf(cell.attributes.colspan);
      grid.slice(top, top + spanOf(cell.attributes.rowspan)).forEach((covered, down) => {
        for (let across = 0; across < width; across++) {
          covered[left + across] = down + across === 0 ? text : clip(text, MAX_REPEATED);
        }
      });
    }
  });
  return grid.map((row) => Array.from(row, (cell) => cell ?? ''));
}

const spanOf = (attribute: string | undefined) =>
  Math.min(Math.max(Math.trunc(Number(attribute)) || 1, 1), MAX_SPAN);
