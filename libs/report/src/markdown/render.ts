import type { Report } from '@warrant/contracts';
import { gfmToMarkdown } from 'mdast-util-gfm';
import { toMarkdown, type Handle } from 'mdast-util-to-markdown';
import { documentOf } from '../document/document.js';
import type { Mark } from '../document/nodes.js';

/** Square brackets of our own need no escape: no text can define a link for them. */
const mark: Handle = (node: Mark, _parent, state, info) =>
  `[${state.containerPhrasing(node, { ...info, before: '[', after: ']' })}]`;

/** GitHub-flavoured Markdown, in which no text from a user, source or model can become markup. */
export const renderMarkdown = (report: Report): string =>
  toMarkdown(
    { type: 'root', children: documentOf(report) },
    { bullet: '-', handlers: { mark }, extensions: [gfmToMarkdown({ tablePipeAlign: false })] },
  );
