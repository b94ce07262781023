import type { TextBlock } from '@warrant/contracts';
import type { Content } from '../content.js';
import type { JoinLines } from '../hyphenation.js';
import { runsOf } from '../lists.js';
import { withoutBullet } from '../markers.js';
import type { Row } from '../table.js';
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
      return { role: 'table', headerRows: piece.headerRows, rows: rowsOf(parts, join) };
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
  if (before?.role !== 'table' || after.role !== 'table' || before.place.page === after.place.page)
    return false;
  const [[top = []], [next = []]] = [before.rows, after.rows];
  return top.length === next.length && (after.headerRows === 0 || top.join() === next.join());
}

/** The rows of a table's parts, with a last cell that a page break cut made whole again. */
function rowsOf(parts: PlacedTable[], join: JoinLines): Row[] {
  const rows: Row[] = [];
  for (const [index, { rows: own, headerRows, place }] of parts.entries()) {
    for (const [at, cells] of own.slice(index > 0 ? headerRows : 0).entries()) {
      const [above, rest = ''] = [rows.at(-1), cells.at(-1)];
      if (above && at === 0 && cells.join('') === rest && /^\p{Ll}/u.test(rest)) {
        above.cells.push(join(above.cells.pop() ?? '', rest) + rest);
        above.runsOn = { length: rest.length, place };
      } else rows.push({ cells, place });
    }
  }
  return rows;
}

export function blockOf(passage: Passage, join: JoinLines): TextBlock {
  const { role, place } = passage;
  const lines = [passage, ...passage.sequels].flatMap((part) =>
    part.lines.map(({ text }) => ({ text, place: part.place })),
  );
  const breaks: NonNullable<TextBlock['page_breaks']> = [];
  let text = '';
  for (const [index, line] of lines.entries()) {
    if (line.place.page !== (breaks.at(-1)?.place ?? place).page)
      breaks.push({ offset: text.length, place: line.place });
    const own = index === 0 && role === 'list_item' ? withoutBullet(line.text) : line.text;
    const next = lines[index + 1];
    text += next && own ? join(own, next.text) : own;
  }
  return { role, text, place, ...(breaks.length > 0 && { page_breaks: breaks }) };
}
