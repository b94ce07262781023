import { assemble, type Content } from './content.js';
import { identify } from './identify.js';
import { couldBeTitle, isShortLine } from './markers.js';
import type { FoundRecord, Reading } from './reader.js';

/** Reads content that has no pages as one source. Its title is `stated`, or else the heading that it opens with. */
export function readProse(content: Content[], stated = ''): Reading & { records: [FoundRecord] } {
  const { blocks, tables } = assemble(content);
  const [first] = blocks;
  const isTitleLine = first?.role === 'paragraph' && blocks.length > 1 && isShortLine(first.text);
  const heading = blocks.slice(0, 3).find(({ role, text }) => role === 'heading' && couldBeTitle(text));
  const opening = heading ?? (isTitleLine && couldBeTitle(first.text) ? first : undefined);
  const title = stated || opening?.text;
  if (first?.role === 'heading' && first.text === title) first.level = 1;
  if (title && blocks.length > 0 && !blocks.some(({ text }) => text.includes(title))) {
    blocks.unshift({ role: 'heading', level: 1, text: title });
  }
  const front = blocks.slice(0, 12).map(({ text }) => text);
  return { records: [{ ...identify(blocks, title, front), blocks }], tables };
}
