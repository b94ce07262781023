import { assemble } from '../content.js';
import { identify } from '../identify.js';
import { lineJoiner } from '../hyphenation.js';
import { blockOf, contentOf } from '../pdf/blocks.js';
import { withoutFurniture } from '../pdf/furniture.js';
import { linesOf, prevailing, type Page } from '../pdf/geometry.js';
import { layOut, type Passage, type Piece } from '../pdf/layout.js';
import { loadPdf } from '../pdf/pages.js';
import { couldBeTitle } from '../markers.js';
import { type Reader, unreadable, unreadWarnings } from '../reader.js';
import { tidy } from '../tidy.js';

const MOST_JUMPS = 3;
const MASTHEAD = /^(?:the )?(?:\w+ ){0,3}journal(?: of(?: \S+){1,4})?$|^(?:original|research|review) \w+$/i;

export const read: Reader = async ({ bytes }, onProgress) => {
  const file = await loadPdf(bytes, onProgress);
  const fragments = file.pages.flatMap((page) => page.fragments);
  // Small print can outweigh the body of a short paper with a long bibliography.
  const legible = fragments.filter(({ size }) => size >= 8.5);
  const bodySize =
    prevailing(legible.length > fragments.length / 5 ? legible : fragments, ({ size }) => size) ?? 0;
  const pages = withoutFurniture(file.pages, bodySize);
  const unread = pages.filter((page) => page.fragments.length === 0).map(({ number }) => number);
  if (unread.length === pages.length) {
    throw unreadable(
      'The PDF has no text layer: it is a scan or holds only images. Run OCR on it and upload the result.',
    );
  }

  const join = lineJoiner(
    pages.flatMap((page) => page.fragments.toSorted((a, b) => a.order - b.order).map(({ text }) => text)),
  );
  const pieces = layOut(pages, bodySize, join);
  const property = (name: string) =>
    typeof file.properties[name] === 'string' ? tidy(file.properties[name]) : '';
  const title = titleOf(pieces, property('Title'));
  const { blocks, tables } = assemble(contentOf(pieces, join, title));
  const firstPage = linesOf(file.pages[0]?.fragments ?? []).map(({ text }) => text);
  const identity = identify(blocks, title && blockOf(title, join).text, [property('Subject'), ...firstPage]);
  const warnings = [...unreadWarnings(unread, 'Pages'), ...missingPages(pages)];
  const facts = { ...identity.facts, caveats: warnings };
  return {
    records: [{ ...identity, facts, blocks }],
    tables,
    pages: pages.length,
    unread_pages: unread,
    warnings,
  };
};

/** An excerpt can pass for the whole paper. Only numbers that always rise are trusted to be page numbers. */
function missingPages(pages: Pick<Page, 'number' | 'printed'>[]): string[] {
  const numbered = pages.filter(({ printed }) => /^\d+$/.test(printed ?? ''));
  const steps = numbered.slice(1).map((page, index) => {
    const before = numbered[index] ?? page;
    const [from, to] = [Number(before.printed), Number(page.printed)];
    return { words: `from ${from} to ${to}`, skipped: to - from - (page.number - before.number) };
  });
  const jumps = steps.filter(({ skipped }) => skipped > 0);
  if (jumps.length === 0 || steps.some(({ skipped }) => skipped < 0)) return [];
  const first = jumps.slice(0, MOST_JUMPS).map(({ words }) => words);
  return [`Pages may be missing from this file: its page numbers jump ${first.join(', and ')}.`];
}

/** The passage that reads as the file's own Title property does, or else the largest heading on the first page. */
function titleOf(pieces: Piece[], stated: string): Passage | undefined {
  const letters = (text: string) => text.toLowerCase().replace(/[^\p{L}\d]/gu, '');
  const opening = pieces.filter(
    (piece): piece is Passage => piece.role !== 'table' && piece.place.page === pieces[0]?.place.page,
  );
  const textOf = ({ lines }: Passage) => lines.map(({ text }) => text).join(' ');
  const named = opening.find(
    (passage) => stated && passage.role === 'heading' && letters(textOf(passage)) === letters(stated),
  );
  const [largest] = opening
    .filter((passage) => passage.role === 'heading' && !MASTHEAD.test(textOf(passage)))
    .sort((a, b) => b.lines[0].size - a.lines[0].size);
  const title = named ?? largest;
  return title && couldBeTitle(textOf(title)) ? title : undefined;
}
