import type { TextBlock } from '@warrant/contracts';
import { decodeText } from '../decode.js';
import type { Reader } from '../reader.js';
import { tidy } from '../tidy.js';

export const read: Reader = ({ bytes }) => {
  const blocks = decodeText(bytes)
    .split(/\n[ \t]*\n|\n(?=#)|(?<=^#.{0,200})\n/m)
    .map(tidy)
    .filter(Boolean)
    .map((text): TextBlock => {
      const [, marks, heading] = /^(#{1,6}) (.+)/.exec(text) ?? [];
      return marks && heading ? { role: 'heading', text: heading, level: marks.length } : { role: 'paragraph', text };
    });
  return { records: [{ title: blocks.find(({ role }) => role === 'heading')?.text, blocks }] };
};
