import type { TextBlock } from '@warrant/contracts';
import { latex } from '@warrant/manuscript';
import { decodeText } from '../decode.js';
import { readProse } from '../prose.js';
import type { Reader } from '../reader.js';
import { tidy } from '../tidy.js';

const UNREAD =
  /\\begin\{(?:figure|table|tabular|longtable|equation|align)|\\(?:footnote|input|include)\{|(?<!\\)\\\[/;

export const read: Reader = ({ bytes }) => {
  const source = decodeText(bytes);
  const { passages, faults } = latex.read(source);
  const blocks = passages.map(({ text, level }): TextBlock =>
    level ? { role: 'heading', level, text: tidy(text) } : { role: 'paragraph', text: tidy(text) },
  );
  const warnings = [
    ...faults.slice(0, 3).map((fault) => `The LaTeX is malformed, so text may be missing (${fault}).`),
    ...(UNREAD.test(source)
      ? ['Tables, figures, displayed formulas, footnotes and included files were not read.']
      : []),
  ];
  return { ...readProse(blocks), warnings };
};
