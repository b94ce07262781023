import type { TextBlock } from '@warrant/contracts';
import { getDocument } from 'pdfjs-dist/legacy/build/pdf.mjs';
import { type Reader, unreadable } from '../reader.js';
import { tidy } from '../tidy.js';

export const read: Reader = async ({ bytes }, onProgress) => {
  const pdf = await getDocument({ data: new Uint8Array(bytes), verbosity: 0 }).promise.catch((error: unknown) => {
    throw unreadable('The PDF is corrupt or encrypted.', error);
  });
  const blocks: TextBlock[] = [];
  const unread_pages: number[] = [];
  for (let page = 1; page <= pdf.numPages; page++) {
    const { items } = await (await pdf.getPage(page)).getTextContent();
    const text = tidy(items.map((item) => ('str' in item ? item.str + (item.hasEOL ? ' ' : '') : '')).join(''));
    if (text) blocks.push({ role: 'paragraph', text, place: { page } });
    else unread_pages.push(page);
    onProgress(page / pdf.numPages);
  }
  await pdf.destroy();
  if (blocks.length === 0) throw unreadable('The PDF has no text layer: it is a scan.');
  return { records: [{ blocks }], pages: pdf.numPages, unread_pages };
};
