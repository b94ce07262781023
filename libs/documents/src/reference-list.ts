import { decodeText } from './decode.js';

/** What begins an entry in each format. */
const OPENINGS = {
  nbib: /^PMID ?- *\d+[ \t]*\n[A-Z]{2,4} *- /gm,
  ris: /^[ \t]{0,3}TY {1,2}[-–—] *\w+[ \t]*\n+[ \t]{0,3}[A-Z][A-Z\d] {1,2}[-–—]/gm,
  bibtex: /^[ \t]*@[a-z]+[ \t]*[{(][^=@]{0,300}=/gim,
};
const FIELD = /^[A-Z][A-Z\d]{1,3} *[-–—](?: |$)|\},?[ \t]*$|= *["{]/m;
const COMMENT = /^[ \t]*%.*$/gm;
const SENTENCE = /\p{L} \S{1,40}[.!?](?:\s|$)/u;
/** Exporters put a few lines, such as their name and the date, round the entries. */
const LONGEST_BANNER = 500;

/** The format of a text that is a list of references. Prose that only quotes an entry has none. */
export function referenceFormatOf(bytes: Uint8Array): string | undefined {
  const text = decodeText(bytes).replace(COMMENT, '');
  return Object.entries(OPENINGS).find(([, opening]) => {
    const [first, second] = text.matchAll(opening);
    if (!first) return false;
    const paragraphs = text.slice(first.index).split('\n\n');
    const after = paragraphs.slice(paragraphs.findLastIndex((lines) => FIELD.test(lines)) + 1);
    const banner = [text.slice(0, first.index), ...after].join('\n').trim();
    return banner.length <= LONGEST_BANNER && (second !== undefined || !SENTENCE.test(banner));
  })?.[0];
}
