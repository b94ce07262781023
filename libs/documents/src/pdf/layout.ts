import type { Place } from '@warrant/contracts';
import type { JoinLines } from '../hyphenation.js';
import { lastOf, type Some } from '../lists.js';
import { endsSentence, isCaption, startsWithBullet, startsWithEnumerator } from '../markers.js';
import { columnsOf } from './columns.js';
import { findTables } from './find-tables.js';
import { type Line, type Page, sameSize } from './geometry.js';
import { isHeading } from './headings.js';
import { type Column, columnOf, isFull, leadingOf, opensBlock, paragraphsOf } from './paragraphs.js';
import { type PdfTable, readTable } from './read-table.js';

export interface Passage {
  role: 'heading' | 'paragraph' | 'list_item' | 'footnote';
  lines: Some<Line>;
  column: Column;
  place: Place;
  /** Where it runs on, in later columns. */
  sequels: Passage[];
}

export interface PlacedTable extends PdfTable {
  role: 'table';
  place: Place;
}

export type Piece = Passage | PlacedTable;

const IMPRINT =
  /^(?:[*∗] ?)?(?:©|copyright\b|correspond(?:ence|ing author)\b|address (?:for )?correspondence|e-?mail\b|received:? \w+ \w+,? \d{4}|full list of author)/i;
const NOTE_MARK = /^(?:[*∗†‡§¶]|\d{1,2} ?\p{Lu}|[a-z] \p{Lu})/u;

/** The passages and tables of a document, in reading order. */
export function layOut(pages: Page[], bodySize: number, join: JoinLines): Piece[] {
  const columns = pages.flatMap((page) =>
    columnsOf(page.fragments, page.rules).map((lines) => ({ page, lines })),
  );
  const leading = leadingOf(columns.map(({ lines }) => lines));
  const pieces = columns.map(({ page, lines }) => {
    const column = columnOf(lines);
    const place = placeOf(page);
    const found = findTables(lines, page.rules).flatMap((stretch): Piece[] =>
      stretch.isTable
        ? [{ role: 'table', place, ...readTable(stretch.lines, page.rules, join) }]
        : paragraphsOf(stretch.lines, column, leading).map((paragraph) => ({
            role: roleOf(paragraph, page, bodySize),
            lines: paragraph,
            column,
            place,
            sequels: [],
          })),
    );
    markFootnotes(found, page, bodySize);
    return found;
  });
  return stitched(pieces);
}

const placeOf = ({ number, printed }: Page): Place =>
  printed && printed !== String(number) ? { page: number, printed_page: printed } : { page: number };

function roleOf(lines: Some<Line>, page: Page, bodySize: number): Passage['role'] {
  const [{ text, marked }] = lines;
  if (marked || /^[†‡§¶]/.test(text) || (IMPRINT.test(text) && lines.length <= 6)) return 'footnote';
  if (isHeading(lines, bodySize, page.rules.across)) return 'heading';
  return startsWithBullet(text) || startsWithEnumerator(text) ? 'list_item' : 'paragraph';
}

/** Notes under a table, and small print at the foot of a column that a mark or a short rule sets apart. */
function markFootnotes(pieces: Piece[], page: Page, bodySize: number): void {
  for (const [index, piece] of pieces.entries()) {
    if (piece.role === 'table') continue;
    const [first] = piece.lines;
    const above = pieces[index - 1];
    const isStarred = /^[*∗]/.test(first.text) && (above?.role === 'table' || above?.role === 'footnote');
    const isSmall = (other: Piece) => other.role !== 'table' && other.lines[0].size < bodySize * 0.93;
    const isAtFoot = first.baseline > page.height * 0.6 && pieces.slice(index).every(isSmall);
    const isUnderRule = page.rules.across.some(
      ({ left, top }) =>
        Math.abs(left - piece.column.left) < 3 &&
        top < first.baseline &&
        top > first.baseline - first.size * 2.5,
    );
    const followsBody = above !== undefined && above.role !== 'table' && !isSmall(above);
    const interrupts = followsBody && above.role !== 'heading' && !endsSentence(lastOf(above.lines).text);
    const isSetApart =
      above?.role === 'footnote' || NOTE_MARK.test(first.text) || interrupts || (followsBody && isUnderRule);
    const isFooter = first.baseline > page.height * 0.92 && (followsBody || !above);
    const isNote = isStarred || (isAtFoot && isSetApart && !isCaption(first.text));
    if ((isNote && piece.role !== 'heading') || (isAtFoot && isFooter)) piece.role = 'footnote';
  }
}

/** Joins a paragraph that ends one column to its rest in the next, past any footnotes, tables and captions between. */
function stitched(columns: Piece[][]): Piece[] {
  const pieces: Piece[] = [];
  let open: Passage | undefined;
  for (const column of columns) {
    let isFirst = true;
    for (const piece of column) {
      const end = open?.sequels.at(-1) ?? open;
      if (piece.role === 'table' || isAside(piece, end)) {
        pieces.push(piece);
        isFirst = true;
        continue;
      }
      if (end && isFirst && runsOn(end, piece)) open?.sequels.push(piece);
      else pieces.push((open = piece));
      isFirst = false;
    }
  }
  return pieces;
}

function isAside({ role, lines: [first] }: Passage, open: Passage | undefined): boolean {
  if (role === 'footnote' || isCaption(first.text)) return true;
  const last = open && open.role !== 'heading' ? lastOf(open.lines) : undefined;
  return (
    last !== undefined && role === 'paragraph' && first.size < last.size * 0.93 && !endsSentence(last.text)
  );
}

function runsOn(before: Passage, after: Passage): boolean {
  const [last, [first]] = [lastOf(before.lines), after.lines];
  const pagesApart = (after.place.page ?? 0) - (before.place.page ?? 0);
  const skipsPages =
    Number(after.place.printed_page) - Number(before.place.printed_page ?? before.place.page) > pagesApart &&
    pagesApart > 0;
  if (before.role === 'heading' || after.role === 'heading' || pagesApart > 2 || skipsPages) return false;
  if (!sameSize(last.size, first.size) || opensBlock(first)) return false;
  if (after.role === 'list_item' && (before.role === 'list_item' || !/^\[/.test(first.text))) return false;
  const isLowerCase = /^\p{Ll}/u.test(first.text);
  if (endsSentence(last.text)) return /\b(?:vs|al|e\.g|i\.e|Fig|approx)\.$/.test(last.text.slice(-8));
  return (
    isLowerCase || last.text.endsWith('-') || (isFull(last, first, before.column) && last.text.length > 25)
  );
}
