import { Problem } from '@warrant/contracts';
import { Parser } from 'htmlparser2';
import { tidy } from './text.js';

const MAX_DEPTH = 200;

export interface Element {
  name: string;
  attributes: Record<string, string | undefined>;
  children: (Element | string)[];
}

/** Throws on XML that is cut short. A DOCTYPE is passed over: nothing is loaded and no entity is expanded. */
export const parseXml = (xml: string) => parse(xml, true);

export const parseHtml = (html: string) => parse(html, false);

function parse(markup: string, xmlMode: boolean): Element {
  const document: Element = { name: '', attributes: {}, children: [] };
  const parents: Element[] = [];
  let current = document;
  const parser = new Parser(
    {
      onopentag(name, attributes) {
        const element = { name, attributes, children: [] };
        current.children.push(element);
        if (parents.push(current) > MAX_DEPTH) {
          throw new Problem(
            'source_failed',
            `A source sent markup that is nested over ${MAX_DEPTH} levels deep.`,
          );
        }
        current = element;
      },
      ontext: (text) => current.children.push(text),
      onclosetag() {
        current = parents.pop() ?? document;
      },
    },
    { xmlMode },
  );
  parser.write(markup);
  if (xmlMode && parents.length > 0) throw new Error('The XML is cut short');
  parser.end();
  return document;
}

export const elementsIn = (parent: Element | undefined) =>
  parent?.children.filter((child) => typeof child !== 'string') ?? [];

/** The elements reached by stepping down through these names. */
export function all(from: Element | undefined, ...path: string[]): Element[] {
  let reached = from ? [from] : [];
  for (const name of path) {
    const next: Element[] = [];
    for (const { children } of reached) {
      for (const child of children) if (typeof child !== 'string' && child.name === name) next.push(child);
    }
    reached = next;
  }
  return reached;
}

export const first = (from: Element | undefined, ...path: string[]): Element | undefined =>
  all(from, ...path)[0];

/** The text, in document order, of the first element at the path; empty if there is none. */
export function textOf(from: Element | undefined, ...path: string[]): string {
  const element = first(from, ...path);
  return element ? tidy(flatten(element)) : '';
}

const UNSEEN = new Set(['script', 'style', 'tex-math', 'mml:annotation']);
const SET_APART = new Set('p paragraph br break div li item list-item td th title label'.split(' '));
/** What stands between the two parts of a MathML element, lest 10 to the 9th read as 109. */
const MATH_JOINS = new Map([
  ['mml:msup', '^'],
  ['mml:mfrac', '/'],
]);

function flatten(element: Element): string {
  const { name, children } = element;
  if (UNSEEN.has(name)) return '';
  if (name.startsWith('mml:') && children.some((child) => typeof child !== 'string')) {
    return elementsIn(element)
      .map(flatten)
      .join(MATH_JOINS.get(name) ?? '');
  }
  let text = '';
  let previous = '';
  for (const child of children) {
    const piece = typeof child === 'string' ? child : flatten(child);
    const isExponent = typeof child !== 'string' && child.name === 'sup' && /^[-−–+]?\d/.test(piece);
    text += isExponent && /\d/.test(previous.slice(-1)) ? `^${piece}` : piece;
    previous = piece;
  }
  return SET_APART.has(name) ? ` ${text} ` : text;
}

/** A copy in which each element that `replacement` gives text for is that text. */
export function rewrite(element: Element, replacement: (inner: Element) => string | undefined): Element {
  const children = element.children.map((child) =>
    typeof child === 'string' ? child : (replacement(child) ?? rewrite(child, replacement)),
  );
  return { ...element, children };
}

/** The outermost elements of these names at any depth, and what is left without them. */
export function takeOut(element: Element, names: string[]): { rest: Element; taken: Element[] } {
  const taken: Element[] = [];
  const rest = rewrite(element, (inner) => {
    if (!names.includes(inner.name)) return undefined;
    taken.push(inner);
    return ' ';
  });
  return { rest, taken };
}
