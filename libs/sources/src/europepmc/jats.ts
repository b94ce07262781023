import type { TextBlock } from '@warrant/contracts';
import { heading, paragraph, section } from '../reading/draft.js';
import { normalDoi } from '../reading/identifiers.js';
import {
  all,
  elementsIn,
  first,
  parseXml,
  rewrite,
  takeOut,
  textOf,
  type Element,
} from '../reading/markup.js';
import { tableBlocks } from '../reading/table.js';
import { present } from '../reading/text.js';

export interface FullText {
  doi?: string;
  blocks: TextBlock[];
}

/** The body and references of a JATS article. Nothing if it has no body, as a scanned article has not. */
export function readJats(xml: string): FullText | undefined {
  const root = first(parseXml(xml), 'article');
  if (!root) throw new Error('Not a JATS article');
  const article = rewrite(root, bracketRaisedCitation);
  const body = first(article, 'body');
  if (!body || !textOf(body)) return undefined;
  const ids = all(article, 'front', 'article-meta', 'article-id');
  const blocks = contentOf(body, 2);
  const floating = all(article, 'floats-group', 'table-wrap').flatMap((table) => tableOf(table, 2));
  return {
    doi: normalDoi(textOf(ids.find(({ attributes }) => attributes['pub-id-type'] === 'doi'))),
    blocks: [
      // Without a heading of its own, the body would read as the last part of the abstract.
      ...(blocks[0]?.level === 2 ? [] : [heading('Main text')]),
      ...blocks,
      ...floating,
      ...section('References', all(article, 'back', 'ref-list', 'ref').map(referenceOf)),
    ],
  };
}

const isCitation = ({ name, attributes }: Element) => name === 'xref' && attributes['ref-type'] === 'bibr';

/** A raised reference number would run into the word or figure before it. */
function bracketRaisedCitation(element: Element): string | undefined {
  const isRaised =
    element.name === 'sup'
      ? elementsIn(element).some(isCitation)
      : isCitation(element) && first(element, 'sup');
  return isRaised ? ` [${textOf(element)}]` : undefined;
}

/** A section's text, then its tables, then its subsections. */
function contentOf(parent: Element, level: number): TextBlock[] {
  const { rest, taken } = takeOut(parent, ['sec', 'table-wrap', 'fig', 'fn']);
  const named = (name: string) => taken.filter((element) => element.name === name);
  return [
    ...elementsIn(rest).flatMap(proseOf),
    ...named('fig').map((figure) => paragraph(captionOf(figure))),
    ...named('table-wrap').flatMap((table) => tableOf(table, level)),
    ...named('sec').flatMap((sec) =>
      section(textOf(sec, 'title') || 'Untitled section', contentOf(sec, level + 1), level),
    ),
  ];
}

function proseOf(element: Element): TextBlock[] {
  if (element.name === 'title' || element.name === 'label') return [];
  const { rest, taken: items } = takeOut(element, ['list-item']);
  return [
    paragraph(textOf(rest)),
    ...items.map((item): TextBlock => ({ role: 'list_item', level: 1, text: textOf(item) })),
  ];
}

const captionOf = (float: Element) => present([textOf(float, 'label'), textOf(float, 'caption')]).join(' ');

function tableOf(wrap: Element, level: number): TextBlock[] {
  const rows = takeOut(wrap, ['table']).taken.flatMap(tableBlocks);
  return section(captionOf(wrap) || 'Table', [...rows, paragraph(textOf(wrap, 'table-wrap-foot'))], level);
}

/** A reference's parts often have nothing between them. */
const spaced = (element: Element): string => textOf(rewrite(element, (part) => ` ${spaced(part)} `));

const referenceOf = (reference: Element): TextBlock => ({ role: 'reference', text: spaced(reference) });
