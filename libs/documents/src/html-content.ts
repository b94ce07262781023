import type { TextBlock } from '@warrant/contracts';
import { type ChildNode, type Element, isTag, isText } from 'domhandler';
import { DomUtils, parseDocument, Parser } from 'htmlparser2';
import type { Content } from './content.js';
import { gridBuilder } from './grid-builder.js';
import { countLeading } from './lists.js';
import { isCaption } from './markers.js';
import { unreadable } from './reader.js';
import { superscript } from './superscript.js';
import type { Grid } from './table.js';
import { tidy } from './tidy.js';

type Style = Pick<TextBlock, 'role' | 'level'>;

const DEEPEST = 400;
const names = (list: string) => new Set(list.split(' '));
const UNSEEN = names(
  'title script style noscript template svg iframe object nav button select textarea del s strike',
);
const INLINE = names(
  'a abbr b bdi big br cite code data dfn em font i img ins kbd label mark q samp small span strong time tt u var wbr',
);

/** Parses HTML, which is also what Markdown and Word files are first turned into. Nothing in it is run or fetched. */
export function parseHtml(html: string): ChildNode[] {
  let depth = 0;
  const onopentagname = () => {
    if (++depth > DEEPEST) throw unreadable(`The file nests its markup more than ${DEEPEST} deep.`);
  };
  new Parser({ onopentagname, onclosetag: () => depth-- }).end(html);
  return parseDocument(html).children;
}

/** The text blocks and tables that a reader of the page would see. */
export function contentOf(nodes: ChildNode[]): Content[] {
  const content: Content[] = [];
  let parts: string[] = [];
  let allBold = true;
  /** Where raised or lowered text last ended. A digit after it begins another number. */
  let shiftedUntil = 0;
  const endsInDigit = () => /\d/.test(parts.at(-1)?.at(-1) ?? '');

  function flush(style: Style): void {
    const text = tidy(parts.join(''));
    const isBoldHeading =
      allBold && style.role === 'paragraph' && /^.{2,100}[^.:,;]$/.test(text) && !isCaption(text);
    if (text) content.push(isBoldHeading ? { role: 'heading', level: 6, text } : { ...style, text });
    [parts, allBold, shiftedUntil] = [[], true, 0];
  }

  function visit(node: ChildNode, style: Style, bold: boolean): void {
    if (isText(node)) {
      parts.push(
        /^\d/.test(node.data) && parts.length === shiftedUntil && endsInDigit() ? ` ${node.data}` : node.data,
      );
      allBold &&= bold || !node.data.trim();
    }
    if (!isTag(node) || isUnseen(node)) return;
    if (isRaised(node)) {
      shiftedUntil = parts.push(superscript(parts.slice(-3).join(''), tidy(DomUtils.textContent(node))));
    } else if (node.name === 'sub') {
      const lowered = DomUtils.textContent(node);
      shiftedUntil = parts.push(endsInDigit() && /^\d/.test(lowered) ? `_${lowered}` : lowered);
    } else if (node.name === 'br') {
      if (parts.at(-1) === '\n' || (!parts.at(-1)?.trim() && parts.at(-2) === '\n')) flush(style);
      else parts.push('\n');
    } else if (INLINE.has(node.name)) {
      for (const child of node.children)
        visit(child, style, bold || node.name === 'b' || node.name === 'strong');
    } else {
      flush(style);
      if (node.name === 'table' && !isLayout(node)) content.push(...tableOf(node));
      else {
        const inner = styleOf(node, style);
        for (const child of node.children) visit(child, inner, bold);
        flush(inner);
      }
    }
  }

  for (const node of nodes) visit(node, { role: 'paragraph' }, false);
  flush({ role: 'paragraph' });
  return content;
}

const isRaised = ({ name, attribs }: Element): boolean =>
  name === 'sup' || (name === 'span' && /vertical-align: ?super/i.test(attribs.style ?? ''));

const isUnseen = ({ name, attribs }: Element): boolean =>
  UNSEEN.has(name) ||
  'hidden' in attribs ||
  /display: ?none/i.test(attribs.style ?? '') ||
  /^#(?:foot|end)note-ref/.test(attribs.href ?? '');

function styleOf({ name, attribs }: Element, outer: Style): Style {
  const marks = `${attribs.id ?? ''} ${attribs.class ?? ''} ${attribs.role ?? ''}`;
  if (outer.role === 'footnote' || outer.role === 'reference') return outer;
  if (/^h[1-6]$/.test(name)) return { role: 'heading', level: Number(name[1]) };
  if (name === 'body' || name === 'html') return outer;
  if (name === 'footer' || /(?:^| )(?:doc-)?(?:foot|end)notes?(?: |-\d)/.test(`${marks} `))
    return { role: 'footnote' };
  if (/(?:^| )(?:(?:doc-)?(?:toc|bibliography)|ref-list)(?: |$)/.test(marks)) return { role: 'reference' };
  if (name === 'li')
    return { role: 'list_item', level: outer.role === 'list_item' ? (outer.level ?? 0) + 1 : 1 };
  return outer;
}

const childrenOf = (parent: Element, ...wanted: string[]): Element[] =>
  parent.children.filter(isTag).filter((child) => wanted.includes(child.name) && !isUnseen(child));

const rowsOf = (table: Element): Element[] =>
  childrenOf(table, 'tr', 'thead', 'tbody', 'tfoot').flatMap((part) =>
    part.name === 'tr' ? [part] : childrenOf(part, 'tr'),
  );

/** A table that only arranges or frames a page's text. */
function isLayout(table: Element): boolean {
  const rows = rowsOf(table).map((row) => childrenOf(row, 'td', 'th'));
  if (rows[0]?.some(({ name }) => name === 'th') && rows.length > 1) return false;
  return (
    rows.every((cells) => cells.length < 2) ||
    DomUtils.existsOne(({ name }) => /^(?:table|h[1-3])$/.test(name), table.children)
  );
}

const plainText = ({ children }: Element): string =>
  contentOf(children)
    .flatMap((item) => (item.role === 'table' ? item.rows.flatMap(({ cells }) => cells) : item.text))
    .join(' ');

function tableOf(table: Element): Content[] {
  const builder = gridBuilder();
  const rows = rowsOf(table).map((row) => childrenOf(row, 'td', 'th'));
  for (const cells of rows) {
    builder.addRow(
      cells.map((cell) => ({
        text: plainText(cell),
        columns: Number(cell.attribs.colspan),
        rows: Number(cell.attribs.rowspan),
      })),
    );
  }
  const isHeader = (cell: Element) =>
    cell.name === 'th' ||
    (cell.parent?.parent && isTag(cell.parent.parent) && cell.parent.parent.name === 'thead');
  const marked = countLeading(
    rows,
    (cells) =>
      cells.some(isHeader) &&
      cells.every((cell, index) => isHeader(cell) || index === 0) &&
      cells.slice(-1).every(isHeader),
  );
  const name = childrenOf(table, 'caption').map(plainText).join(' ');
  const grid: Grid = {
    role: 'table',
    rows: builder.rows,
    headerRows: marked > 0 && marked < rows.length ? marked : undefined,
  };
  return name
    ? [
        { role: 'paragraph', text: name },
        { ...grid, name },
      ]
    : [grid];
}
