import type {
  BlockContent,
  Heading,
  List,
  Paragraph,
  Parent,
  PhrasingContent,
  RootContent,
  Table,
} from 'mdast';
import { gfmToMarkdown } from 'mdast-util-gfm';
import { toMarkdown, type Handle } from 'mdast-util-to-markdown';

/** Square brackets of our own, which need no escape: no text can define a link for them. */
interface Bracketed extends Parent {
  type: 'bracketed';
  children: PhrasingContent[];
}

declare module 'mdast' {
  interface PhrasingContentMap {
    bracketed: Bracketed;
  }
  interface RootContentMap {
    bracketed: Bracketed;
  }
}

/** A string is always text, whatever it holds. */
export type Inline = string | PhrasingContent;

/** Line breaks, terminal escapes and direction overrides could all make text pose as something else. */
const SPACING = /[\s\p{Cc}\u202a-\u202e\u2066-\u2069]+/gu;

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
    node.type === 'text' ? { type: 'text', value: node.value.replace(SPACING, ' ') } : node,
  );
}

export const strong = (text: string): Inline => ({ type: 'strong', children: phrasing([text]) });

export const emphasis = (text: string): Inline => ({ type: 'emphasis', children: phrasing([text]) });

export const bracketed = (text: string): Inline => ({ type: 'bracketed', children: phrasing([text]) });

/** Anything but a web address stays text. */
export function address(url: string): Inline {
  if (!/^https?:\/\//i.test(url) || !URL.canParse(url)) return url;
  const { href } = new URL(url);
  return { type: 'link', url: href, children: phrasing([href]) };
}

export const spaced = (groups: Inline[][]): Inline[] =>
  groups.filter((group) => group.length > 0).flatMap((group, index) => (index > 0 ? [' ', ...group] : group));

export const heading = (depth: Heading['depth'], ...parts: Inline[]): Heading => ({
  type: 'heading',
  depth,
  children: phrasing(parts),
});

export const paragraph = (parts: Inline[]): Paragraph => ({ type: 'paragraph', children: phrasing(parts) });

export const quotation = (parts: Inline[]): BlockContent => ({
  type: 'blockquote',
  children: [paragraph(parts)],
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

const writeBracketed: Handle = (node: Bracketed, _parent, state, info) =>
  `[${state.containerPhrasing(node, { ...info, before: '[', after: ']' })}]`;

export const serialise = (children: RootContent[]): string =>
  toMarkdown(
    { type: 'root', children },
    {
      bullet: '-',
      handlers: { bracketed: writeBracketed },
      extensions: [gfmToMarkdown({ tablePipeAlign: false })],
    },
  );
