import { SaxesParser } from 'saxes';

/** An element's name carries no namespace prefix. */
export interface XmlElement {
  name: string;
  attributes: Partial<Record<string, string>>;
  children: XmlElement[];
  text: string;
}

export type XmlVisitors = Partial<Record<string, (element: XmlElement) => unknown>>;

const localName = (name: string): string => name.slice(name.indexOf(':') + 1);

/** A streaming parser that builds only the elements that have a visitor, so a sheet is held one row at a time. */
export function xmlReader(visitors: XmlVisitors): SaxesParser {
  const parser = new SaxesParser();
  const open: XmlElement[] = [];
  parser.on('opentag', (tag) => {
    const name = localName(tag.name);
    if (open.length === 0 && !Object.hasOwn(visitors, name)) return;
    const element = { name, attributes: tag.attributes, children: [], text: '' };
    open.at(-1)?.children.push(element);
    open.push(element);
  });
  parser.on('text', (text) => {
    const element = open.at(-1);
    if (element) element.text += text;
  });
  parser.on('closetag', () => {
    const element = open.pop();
    if (element && open.length === 0) visitors[element.name]?.(element);
  });
  return parser;
}

/** The outermost elements of these names inside `parent`, in order. */
export const find = (parent: XmlElement | undefined, ...names: string[]): XmlElement[] =>
  parent?.children.flatMap((child) => (names.includes(child.name) ? [child] : find(child, ...names))) ?? [];

export const relationshipId = ({ attributes }: XmlElement): string | undefined =>
  Object.entries(attributes).find(([name]) => name.endsWith(':id'))?.[1];

export const isOn = (value: string | undefined): boolean => value === '1' || value === 'true';
