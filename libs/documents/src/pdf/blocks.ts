import type { TextBlock } from '@warrant/contracts';
import type { Content } from '../content.js';
import type { JoinLines } from '../hyphenation.js';
import { runsOf } from '../lists.js';
import { withoutBullet } from '../markers.js';
import { headingLeveller } from './headings.js';
import type { Passage, Piece, PlacedTable } from './layout.js';

/** Turns laid-out pieces into text blocks and tables. The passage that is the document's `title` heads no section. */
export function contentOf(pieces: Piece[], join: JoinLines, title: Passage | undefined): Content[] {
  const levelOf = headingLeveller();
  let indents: number[] = [];
  return runsOf(pieces, (piece, run) => continuesTable(run.at(-1), piece)).map((run): Content => {
    const [piece] = run;
    if (piece.role === 'table') {
      const parts = run.filter((part) => part.role === 'table');
      const rows = parts.flatMap(({ rows: own, headerRows, place }, index) =>
        own.slice(index > 0 ? headerRows : 0).map((cells) => ({ cells, place })),
      );
      return { role: 'table', headerRows: piece.headerRows, rows };
    }
    const block = blockOf(piece, join);
    if (piece === title) return { ...block, role: 'heading', level: 1 };
    if (piece.role === 'heading') block.level = levelOf(block.text, piece.lines[0]);
    if (piece.role === 'list_item') {
      const indent = piece.lines[0].left - piece.column.left;
      indents = [...indents.filter((outer) => outer < indent - 5), indent];
      block.level = indents.length;
    } else if (piece.role !== 'footnote') indents = [];
    return block;
  });
}

/** A table that runs on to the next page either repeats its header there or has none. */
function continuesTable(before: Piece | undefined, after: Piece): after is PlacedTable {
  if (before?.role !== 'table' || after.role !== 'table' || before.place.page === after.place.page) return false;
  const [[top = []], [next = []]] = [before.rows, after.rows];
  return top.length === next.length && (after.headerRows === 0 || top.join() === next.join());
}

export function blockOf(passage: Passage, join: JoinLines): TextBlock {
  const { role, place } = passage;
  const breaks: NonNullable<TextBlock['page_breaks']> = [];
  // Only the last line is passed to `join`, so that a very long paragraph is not copied for every line.
  let [settled, last] = ['', ''];
  for (const part of [passage, ...passage.sequels]) {
    for (const { text } of part.lines) {
      if (last) settled += join(last, text).slice(0, -text.length);
      last = settled || role !== 'list_item' ? text : withoutBullet(text);
      if (part.place.page !== (breaks.at(-1)?.place ?? place).page) {
        breaks.push({ offset: settled.length, place: part.place });
      }
    }
  }
  return { role, text: settled + last, place, ...(breaks.length > 0 && { page_breaks: breaks }) };
}
