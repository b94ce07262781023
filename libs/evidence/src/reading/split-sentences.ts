import type { Span } from '@warrant/contracts';
import { anyOf, pattern } from '../pattern.js';
import { STOP_WORDS } from '../words/terms.js';

const LONGEST_SENTENCE = 1_200;
/** How far a decision looks to either side, which keeps splitting linear. */
const REACH = 80;

/** A stop with its closing marks and its reference or section numbers; a stop glued to the next sentence; a CJK stop. */
const POSSIBLE_END =
  /[.!?]["'”’)\]]{0,3}(?: ?\( ?\d{1,2}\.\d{1,2}(?:, [\d.]{1,5}){0,5} ?\)|\[\d[\d,–-]{0,20}\]|(?<=[a-z]{3}\.)\d{1,3}(?:[,–-]\d{1,3}){0,5})?(?=\s)|(?<=[a-z]{3}|[)\]%])\.(?=[A-Z][a-z]+[ :,/-]|(?:Results|Methods|Conclusions?)[A-Z])|[。！？]/g;

const NEVER_LAST = new RegExp(
  `^${anyOf(String.raw`[Vv]s? [Ee]\.?g [Ii]\.?e [Cc]f viz [Aa]pprox ca [Ff]igs? [Rr]efs? Eqs? Drs? Mrs? Ms Prof St incl Suppl`)}$`,
);
const BEFORE_NUMBER = pattern`^${anyOf('nos? pp? vol tab sec art ch max min jan feb mar apr jun jul aug sept? oct nov dec')}$`;
const SELDOM_LAST = pattern`^(?:${anyOf('al etc inc ltd co corp spp? subsp var jr resp')}|(?:[a-z]{1,2}\.)+[a-z])$`;
const COMMON_OPENER = new RegExp(
  `^${anyOf(`The This These Those There That It Its In We Our A An For However Here Thus Therefore Moreover
    Furthermore Although After Among At By If Of On To When With They No All Both Do [A-Z]{6,}`)}\\b(?!\\.)`,
);
/** The "(4)" or "[9]" that closes a label's bullet or a paragraph belongs to the sentence before it. */
const CROSS_REFERENCE = /^[([][\d.,–\s-]+[)\]]\.?\s*$/;
/** "p53", "eGFR" and "β-catenin" open sentences without a capital. */
const OPENER = /^["'“‘([]?(?:[\p{Lu}\p{Lo}\p{sc=Greek}\d•]|[a-z]{1,5}-?[A-Z\d])/u;

/** The sentences of one paragraph or list item. Together they hold everything but white space. */
export function splitSentences(text: string, [from, to]: Span = [0, text.length]): Span[] {
  const prose = text.slice(from, to);
  const spans: Span[] = [];
  let start = 0;
  for (const { 0: mark, index } of prose.matchAll(POSSIBLE_END)) {
    const end = index + mark.length;
    const before = prose.slice(Math.max(start, index - REACH), index);
    const after = prose.slice(end, end + REACH).trimStart();
    if (!/[。！？]/.test(mark) && !endsSentence(before, after)) continue;
    spans.push([from + start, from + end]);
    start = end;
  }
  spans.push([from + start, to]);
  return spans.flatMap((span) => cutToLength(text, span, LONGEST_SENTENCE));
}

function endsSentence(before: string, after: string): boolean {
  if (!OPENER.test(after) || CROSS_REFERENCE.test(after) || isInBrackets(before, after)) return false;
  const words = before.trim().split(/\s+/);
  const last = (words.at(-1) ?? '').replace(/^.*[(["“]/, '');
  const isEnumerator = words.length === 1 && /^(?:[\d.]{1,5}|[A-Za-z]|[ivx]+)$/.test(last);
  if (isEnumerator || NEVER_LAST.test(last)) return false;
  // A stray space inside a decimal: "10. 4%".
  if (/^\d/.test(after) && (BEFORE_NUMBER.test(last) || /^[^a-z]*\d$/i.test(last))) return false;
  if (SELDOM_LAST.test(last) || isInitial(last, words.at(-2) ?? '')) return COMMON_OPENER.test(after);
  return true;
}

function isInBrackets(before: string, after: string): boolean {
  return before.lastIndexOf('(') > before.lastIndexOf(')') && /^[^(]*\)/.test(after);
}

/** "John F." and "of S." are initials; "vitamin D." and "1.0 M." are not. */
function isInitial(last: string, previous: string): boolean {
  return /^[A-Z]$/.test(last) && (STOP_WORDS.has(previous) || !/^[a-z\d].*[^,;]$|^\d$/.test(previous));
}

/** Trims a span, and cuts one that is too long at a line end, a clause or a word, in that order. */
export function cutToLength(text: string, span: Span, longest: number): Span[] {
  const pieces: Span[] = [];
  let [start, end] = trimmed(text, span);
  while (end - start > longest) {
    const window = text.slice(start, start + longest);
    const gap = ['\n', '; ', ', ', ' ']
      .map((mark) => window.lastIndexOf(mark))
      .find((at) => at > longest / 2);
    const length = gap === undefined ? longest - Number(/[\ud800-\udbff]$/.test(window)) : gap + 1;
    pieces.push(trimmed(text, [start, start + length]));
    [start, end] = trimmed(text, [start + length, end]);
  }
  return start < end ? [...pieces, [start, end]] : pieces;
}

export function trimmed(text: string, [start, end]: Span): Span {
  while (start < end && /\s/.test(text.charAt(start))) start++;
  while (start < end && /\s/.test(text.charAt(end - 1))) end--;
  return [start, end];
}
