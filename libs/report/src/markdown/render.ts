import type { Report } from '@warrant/contracts';
import type { RootContent } from 'mdast';
import { gfmToMarkdown } from 'mdast-util-gfm';
import { toMarkdown, type Handle } from 'mdast-util-to-markdown';
import { documentOf } from '../document/document.js';
import type { Mark, Picture } from '../document/nodes.js';

/** Square brackets of our own need no escape: no text can define a link for them. */
const mark: Handle = (node: Mark, _parent, state, info) =>
  `[${state.containerPhrasing(node, { ...info, before: '[', after: ']' })}]`;

const picture: Handle = ({ path, title }: Picture, parent, state, info) =>
  state.handle({ type: 'image', url: path, alt: title }, parent, state, info);

/** GitHub-flavoured Markdown, in which no text from a user, source or model can become markup. */
export const markdownOf = (children: RootContent[]): string =>
  toMarkdown(
    { type: 'root', children },
    { bullet: '-', handlers: { mark, picture }, extensions: [gfmToMarkdown({ tablePipeAlign: false })] },
  );

/** One file of text, fit for a terminal: a chart is its caption. */
export const renderMarkdown = (report: Report): string =>
  markdownOf(documentOf(report).filter(({ type }) => type !== 'picture'));
