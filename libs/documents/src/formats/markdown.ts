import MarkdownIt, { type StateInline } from 'markdown-it';
import { decodeText } from '../decode.js';
import { contentOf, parseHtml } from '../html-content.js';
import { readProse } from '../prose.js';
import type { Reader } from '../reader.js';
import { tidy } from '../tidy.js';

const FRONT_MATTER = /^---\n([\w-]+:[^]{0,5000}?)\n---\n/;
const FOOTNOTE = /^\[\^([\w-]{1,30})\]:(.*)$/gm;
/** Any other angle bracket, as in "<LLOQ and >ULOQ" or "<drug name>", is text. */
const NOT_MARKUP =
  /<(?!\/?(?:a|b|blockquote|br|caption|code|del|details|div|em|h[1-6r]|i|img|li|ol|p|pre|s|script|span|strong|style|su[bp]|summary|t(?:able|body|d|h|head|r)|u|ul)[\s/>]|!--)/gi;
/** Marks inside a figure or a name, as in "5*10*2" and "HLA-B*57:01", which Markdown would take for emphasis. */
const MARKS_IN_FIGURE = /(?<=\d)[*~]+(?=[.,]?\d|[a-zµα-ω])|(?<=[a-zµα-ω)%]|\d[.,])\*+(?=\d)/iy;
/** A line that begins ">65 years" is no quotation. */
const GREATER_THAN = /^([ \t]*(?:[-*+] +|\d+[.)] +)?)(?=>(?:=|[-−.]?\d))/gm;
/** Hides a mark from the parser, and is later tidied away. */
const ZERO_WIDTH_SPACE = '\u200b';

function keepMarksInFigure(state: StateInline, silent: boolean): boolean {
  MARKS_IN_FIGURE.lastIndex = state.pos;
  const marks = MARKS_IN_FIGURE.exec(state.src)?.[0];
  if (!marks) return false;
  if (!silent) state.pending += marks;
  state.pos += marks.length;
  return true;
}

const markdown = new MarkdownIt({ html: true });
markdown.inline.ruler.before('strikethrough', 'marks_in_figure', keepMarksInFigure);

export const read: Reader = ({ bytes }) => {
  const text = decodeText(bytes);
  const title = /^title: *["']?(.*?)["']?$/m.exec(FRONT_MATTER.exec(text)?.[1] ?? '')?.[1];
  const body = text
    .replace(FRONT_MATTER, '')
    .replace(GREATER_THAN, `$1${ZERO_WIDTH_SPACE}`)
    .replace(FOOTNOTE, '\n<p class="footnote">$1 $2</p>\n')
    .replace(/\[\^(\w{1,30})\]/g, '[$1]');
  const html = markdown.render(body).replace(NOT_MARKUP, '&lt;');
  return readProse(contentOf(parseHtml(html)), tidy(title ?? ''));
};
