import type { Token } from 'markdown-it';
import { citationsIn as latexCitationsIn } from '../latex/citations.js';
import { parse } from '../latex/parse.js';
import { styleAfter, type Citation } from '../syntax.js';

/** As Pandoc reads a key: punctuation belongs to it only between letters. */
export const PLAIN_KEY = /[\p{L}\p{N}_](?:[:.#$%&+?<>~/-]?[\p{L}\p{N}_])*/u;

const CITATION = new RegExp(
  String.raw`(?<![\p{L}\p{N}_/.])@(?:\{([^{}\s]{1,200})\}|(${PLAIN_KEY.source}))`,
  'gu',
);
const CROSS_REFERENCE = /^(?:fig|tbl|eq|sec|lst|thm|def)[:-]/i;

/** Stands for a sign that was escaped, or for code, so that neither is taken for markup. */
const INERT = '\ufffc';

export function citationsIn({ children }: Token): Citation[] {
  const text = (children ?? []).map(liveText).join('');
  const pandoc = Array.from(text.matchAll(CITATION), ({ 1: braced, 2: plain, index }): Citation => {
    const before = text.slice(Math.max(index - 12, 0), index);
    return {
      keys: [braced ?? plain ?? ''],
      style: before.endsWith('[') ? styleAfter(before.slice(0, -1), '@') : undefined,
    };
  }).filter(({ keys }) => !keys.some((key) => CROSS_REFERENCE.test(key)));
  // Pandoc hands LaTeX's own commands on, and some authors cite with those.
  const raw = text.replace(/[%$]/g, INERT);
  return [...pandoc, ...(raw.includes('\\') ? latexCitationsIn(parse(raw).nodes, raw) : [])];
}

function liveText({ type, content, markup }: Token): string {
  if (type === 'softbreak') return ' ';
  // A backslash before a letter escapes nothing.
  return type === 'text' || type === 'image' || (type === 'text_special' && content === markup)
    ? content
    : INERT;
}
