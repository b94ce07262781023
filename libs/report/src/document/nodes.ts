import { oneLine, singleSpaced } from '@warrant/contracts';
import type {
  BlockContent,
  Heading,
  List,
  Node,
  Paragraph,
  Parent,
  PhrasingContent,
  RootContent,
  Table,
} from 'mdast';
import { webAddress } from '../wording/source.js';

/** What stands between the square brackets of a reference mark. */
export interface Mark extends Parent {
  type: 'mark';
  /** The anchor that it leads to, in formats that have links. */
  target?: string;
  children: PhrasingContent[];
}

/** A chart, as SVG. `path` is its file's name, in a format that keeps pictures beside the text. */
export interface Picture extends Node {
  type: 'picture';
  path: string;
  title: string;
  svg: string;
}

declare module 'mdast' {
  interface PhrasingContentMap {
    mark: Mark;
  }
  interface ParagraphData {
    anchor?: string;
    small?: boolean;
  }
  interface RootContentMap {
    picture: Picture;
    mark: Mark;
  }
}

/** A string is always text, whatever it holds. */
export type Inline = string | PhrasingContent;

/** Neighbouring strings become one node, so that markup split between two is still escaped. */
function phrasing(parts: Inline[]): PhrasingContent[] {
  const nodes: PhrasingContent[] = [];
  for (const part of parts) {
    const last = nodes.at(-1);
    if (typeof part !== 'string') nodes.push(part);
    else if (last?.type === 'text') last.value += part;
    else nodes.push({ type: 'text', value: part });
  }
  return nodes.map((node) =>
    node.type === 'text' ? { type: 'text', value: singleSpaced(node.value) } : node,
  );
}

export const strong = (text: string): Inline => ({ type: 'strong', children: phrasing([text]) });

export const emphasis = (text: string): Inline => ({ type: 'emphasis', children: phrasing([text]) });

export const mark = (text: string, target?: string): Inline => ({
  type: 'mark',
  target,
  children: phrasing([text]),
});

/** Anything but a web address stays text. */
export function address(url: string): Inline {
  const href = webAddress(url);
  return href ? { type: 'link', url: href, children: phrasing([href]) } : url;
}

export const separated = (separator: string, groups: Inline[][]): Inline[] =>
  groups
    .filter((group) => group.length > 0)
    .flatMap((group, index) => (index > 0 ? [separator, ...group] : group));

export const spaced = (groups: Inline[][]): Inline[] => separated(' ', groups);

export const heading = (depth: Heading['depth'], ...parts: Inline[]): Heading => ({
  type: 'heading',
  depth,
  children: phrasing(parts),
});

export const paragraph = (parts: Inline[], anchor?: string): Paragraph => ({
  type: 'paragraph',
  data: { anchor },
  children: phrasing(parts),
});

/** A caption, or a note under a table. */
export const small = (parts: Inline[]): Paragraph => ({ ...paragraph(parts), data: { small: true } });

export const picture = (path: string, title: string, svg: string): Picture => ({
  type: 'picture',
  path,
  title: oneLine(title),
  svg,
});

export const quotation = (parts: Inline[], anchor: string): BlockContent => ({
  type: 'blockquote',
  children: [paragraph(parts, anchor)],
});

export const list = (items: BlockContent[][]): List => ({
  type: 'list',
  spread: false,
  children: items.map((children) => ({
    type: 'listItem',
    spread: children.at(-1)?.type === 'table',
    children,
  })),
});

export const table = (columns: string[], rows: Inline[][][]): Table => ({
  type: 'table',
  children: [columns.map((column) => [column]), ...rows].map((cells) => ({
    type: 'tableRow',
    children: cells.map((cell) => ({ type: 'tableCell', children: phrasing(cell) })),
  })),
});

export function textOf(node: Inline | RootContent): string {
  if (typeof node === 'string') return node;
  if (node.type === 'text') return node.value;
  const text = 'children' in node ? node.children.map(textOf).join('') : '';
  return node.type === 'mark' ? `[${text}]` : text;
}
