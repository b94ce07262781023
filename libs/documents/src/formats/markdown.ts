import MarkdownIt from 'markdown-it';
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

export const read: Reader = ({ bytes }) => {
  const text = decodeText(bytes);
  const title = /^title: *["']?(.*?)["']?$/m.exec(FRONT_MATTER.exec(text)?.[1] ?? '')?.[1];
  const body = text
    .replace(FRONT_MATTER, '')
    .replace(FOOTNOTE, '\n<p class="footnote">$1 $2</p>\n')
    .replace(/\[\^(\w{1,30})\]/g, '[$1]');
  const html = new MarkdownIt({ html: true }).render(body).replace(NOT_MARKUP, '&lt;');
  return readProse(contentOf(parseHtml(html)), tidy(title ?? ''));
};
