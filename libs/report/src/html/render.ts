import { oneLine, type Report } from '@warrant/contracts';
import type { Element } from 'hast';
import { toHtml } from 'hast-util-to-html';
import { h } from 'hastscript';
import type { RootContent } from 'mdast';
import { columnShares } from '../document/columns.js';
import { documentOf } from '../document/document.js';
import { textOf } from '../document/nodes.js';
import { STYLE } from './style.js';

/** In the page itself, so that it still holds once the file is saved or sent on. */
const POLICY =
  "default-src 'none'; img-src data:; style-src 'unsafe-inline'; base-uri 'none'; form-action 'none'";

/** One file, which runs no script and loads nothing. */
export function renderHtml(report: Report): string {
  const nodes = documentOf(report);
  const head = h('head', [
    h('meta', { charset: 'utf-8' }),
    h('meta', { httpEquiv: 'Content-Security-Policy', content: POLICY }),
    h('meta', { name: 'viewport', content: 'width=device-width, initial-scale=1' }),
    h('title', oneLine(report.title)),
    h('style', STYLE),
  ]);
  const main = h(
    'main',
    nodes.flatMap((node, index) => [
      '\n',
      isSection(node) ? h('h2', { id: sectionAnchor(index) }, textOf(node)) : element(node),
    ]),
  );
  const contents = h(
    'nav',
    { ariaLabel: 'Contents' },
    nodes.map((node, index) =>
      isSection(node) ? h('a', { href: `#${sectionAnchor(index)}` }, textOf(node)) : undefined,
    ),
  );
  return `<!doctype html>\n${toHtml(h('html', { lang: 'en' }, head, h('body', contents, main)))}\n`;
}

const isSection = (node: RootContent): boolean => node.type === 'heading' && node.depth === 2;

const sectionAnchor = (index: number): string => `section_${index}`;

const TAGS: Partial<Record<RootContent['type'], string>> = {
  blockquote: 'blockquote',
  emphasis: 'em',
  list: 'ul',
  listItem: 'li',
  strong: 'strong',
};

function element(node: RootContent): Element | string {
  switch (node.type) {
    case 'heading':
      return h(`h${node.depth}`, inside(node));
    case 'paragraph':
      return h(
        'p',
        { id: node.data?.anchor, className: node.data?.small ? 'small' : undefined },
        inside(node),
      );
    case 'picture':
      // As an image, a drawing can run nothing and load nothing, whatever it holds.
      return h('img', {
        alt: node.title,
        src: `data:image/svg+xml;base64,${Buffer.from(node.svg).toString('base64')}`,
      });
    case 'mark':
      return node.target
        ? h('a.mark', { href: `#${node.target}` }, textOf(node))
        : h('span.mark', textOf(node));
    case 'link':
      return h('a', { href: node.url, rel: 'noreferrer' }, inside(node));
    case 'table': {
      const [header, ...rows] = node.children.map(({ children }, index) =>
        h(
          'tr',
          children.map((cell) =>
            index === 0 ? h('th', { scope: 'col' }, inside(cell)) : h('td', inside(cell)),
          ),
        ),
      );
      const columns = columnShares(node).map((share) =>
        h('col', { style: `width:${(share * 100).toFixed(1)}%` }),
      );
      return h('div.table', h('table', h('colgroup', columns), h('thead', header), h('tbody', rows)));
    }
    default: {
      const tag = TAGS[node.type];
      return tag && 'children' in node ? h(tag, inside(node)) : textOf(node);
    }
  }
}

const inside = ({ children }: { children: RootContent[] }): (Element | string)[] => children.map(element);
