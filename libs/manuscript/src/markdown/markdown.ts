import { oneLine } from '@warrant/contracts';
import type { Token } from 'markdown-it';
import { markdownLibrary } from '../libraries.js';
import { endsAsProse, type Passage, type Reading, type Syntax } from '../syntax.js';
import { lineStarts, type TextFile } from '../text-file.js';
import { citationsIn } from './citations.js';

const FRONT_MATTER = /^(---|\+\+\+)[ \t]*[\r\n]+[^]*?[\r\n](?:\1|\.\.\.)[ \t]*$/my;

/** CommonMark takes each of these for a paragraph: a caption, a footnote, a definition, a title block, Pandoc's tables. */
const NOT_PROSE =
  /^(?:[*_]{0,3}(?:table|fig(?:ure|\.))\s?[\w.]{0,8}[:.]|!\[|\[\^[^\]]{1,60}\]:|[%|]|!!!|\{[{%])|^ {0,3}[:~] |\S {3,}\S|^[-+=| ]{5,}$/im;

/** What may hold blank lines, and so paragraphs that are not the chapter's own prose. */
const OPENS = /\\begin\{|<!--|<(?:table|figure|details|aside|blockquote|div)\b|^:{3,} *[^\s:]/gim;
const CLOSES = /\\end\{|-->|<\/(?:table|figure|details|aside|blockquote|div)>|^:{3,} *$/gim;

const CITATION =
  / ?(?:\[[^[\]@]{0,80}@[^[\]]{1,400}\]|\[\^[^[\]]{1,60}\]|\\[a-z]{0,9}cite[a-z]{0,9}\{[^{}]{1,400}\})/g;

export const markdown: Syntax = {
  extension: '.md',
  defaultStyle: { command: '@', gap: ' ', afterStop: false },
  read,
  escape,
  heading: (escaped, top) => `${top ? '#' : '##'} ${escaped}`,
};

function read(source: string): Reading {
  FRONT_MATTER.lastIndex = 0;
  const body = source
    .replace(/^\ufeff/, '')
    .replace(FRONT_MATTER, (matter) => matter.replace(/[^\r\n]/g, ' '));
  const tokens = new (markdownLibrary())({ html: true }).disable('text_join').parse(body, {});
  const starts = lineStarts(source);
  const reading: Reading = { passages: [], citations: [], faults: [], end: source.length };
  let [depth, inFormula] = [0, false];

  for (const [index, token] of tokens.entries()) {
    const [first, next] = token.map ?? [0, 0];
    if (token.type === 'fence' && isUnclosed(token))
      reading.faults.push(`line ${first + 1}: ${token.markup} is never closed`);
    if (token.type === 'html_block' && token.content.startsWith('<!--') && !token.content.includes('-->'))
      reading.faults.push(`line ${first + 1}: <!-- is never closed`);
    if (token.type !== 'inline' && token.type !== 'html_block') continue;

    const marks = token.content.replace(/`[^`]{0,500}`|\\[^a-z]/g, '');
    const wasInside = depth > 0 || inFormula;
    depth = Math.max(depth + count(marks, OPENS) - count(marks, CLOSES), 0);
    if (count(marks, /\$\$/g) % 2 === 1) inFormula = !inFormula;
    const parent = tokens[index - 1];
    if (token.type !== 'inline' || !parent) continue;

    for (const citation of citationsIn(token)) reading.citations.push(citation);
    const passage: Passage = { text: printed(token) };
    if (parent.type === 'heading_open') {
      passage.level = Number(parent.tag.slice(1));
      reading.end = /^(?:references|bibliography)\b/i.test(passage.text)
        ? (starts[first] ?? 0)
        : source.length;
    }
    const isRunning =
      parent.type === 'paragraph_open' && parent.level === 0 && !wasInside && depth === 0 && !inFormula;
    if (isRunning && !NOT_PROSE.test(token.content) && endsAsProse(passage.text)) {
      const start = starts[next - 1] ?? 0;
      const offset = start + source.slice(start, starts[next]).trimEnd().length;
      passage.opening = { offset, line: first + 1, wrapped: next - first > 1 };
    }
    reading.passages.push(passage);
  }
  return reading;
}

const count = (text: string, pattern: RegExp): number => text.match(pattern)?.length ?? 0;

/** A closed fence spans its content and two lines more. One in a list or a quotation ends with it. */
function isUnclosed({ map, content, level }: Token): boolean {
  const [first, next] = map ?? [0, 0];
  return level === 0 && next - first < count(content, /\n|.$/g) + 2;
}

const printed = ({ children }: Token): string =>
  oneLine(
    (children ?? [])
      .map(({ type, content }) => (type.endsWith('break') ? ' ' : type === 'html_inline' ? '' : content))
      .join(''),
  ).replace(CITATION, '');

/** A backslash does not keep a backtick from closing one that the author left open, so that one is named. */
function escape(text: string, { encoding }: TextFile): string {
  return oneLine(text)
    .replace(/[\\*_[\]{}@$^~|#]|<(?![ \d=.])|&(?=#?\w{1,32};)|(?<=-)>|^[-+>:=%!(]/g, '\\$&')
    .replace(/^(\d{1,9}|[a-z])([.)])(?= )/, '$1\\$2')
    .replace(encoding ? /`|\P{ASCII}/gu : /`/g, (sign) => `&#${sign.codePointAt(0) ?? 0};`);
}
