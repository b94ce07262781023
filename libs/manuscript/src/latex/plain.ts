import { argumentsAt } from './arguments.js';
import { isCitation } from './citations.js';
import type { Node } from './parse.js';
import { ACCENTS, LIGATURES, MATH_SIGNS, TEXT_SIGNS } from './signs.js';

const SIGNS = new Map([...MATH_SIGNS, ...TEXT_SIGNS].map(([sign, name]) => [name, sign]));
const MARKS = new Map(ACCENTS.map(([mark, name]) => [name, mark]));

/** Their arguments are no part of the sentence in which they stand. */
const ASIDE =
  /^(?:label|index|footnote\w*|todo|marginpar|caption\w*|include\w*|input|title|author|date|thanks|[hv]space|(?:re)?new\w+|providecommand|set\w+|add\w+|usepackage|documentclass|bibliography\w*|epigraph|mark\w+|\w*pagestyle)$/;

/** What one node prints, with its arguments. `last` is the index of the last node that this took. */
export function printedAt(nodes: Node[], index: number): { text: string; last: number } {
  const node = nodes[index];
  if (node?.type === 'macro') return printedMacro(node.name, nodes, index);
  return { text: node ? printed(node) : '', last: index };
}

function printed(node: Node): string {
  if (node.type === 'container') return printedAll(node.children);
  if (node.type === 'code') return node.text;
  if (node.type !== 'text') return node.type === 'hidden' ? '' : ' ';
  return LIGATURES.reduce(
    (text, [sign, spelling]) => text.replaceAll(spelling, sign),
    node.text.replace('~', ' '),
  );
}

function printedMacro(name: string, nodes: Node[], index: number): { text: string; last: number } {
  const [sign, mark] = [SIGNS.get(name), MARKS.get(name)];
  if (sign) return { text: sign, last: index };
  if (mark) {
    const last = nodes[index + 1]?.type === 'space' ? index + 2 : index + 1;
    const next = nodes[last];
    const letters = next && next.type !== 'macro' ? printed(next) : '';
    return letters ? { text: letters.replace(/^./u, `$&${mark}`), last } : { text: '', last: index };
  }
  if (/^[#$%&_{}]$/.test(name)) return { text: name, last: index };
  if (/^[\\ ,;:]?$/.test(name)) return { text: ' ', last: index };
  if (/^[^a-z]$/i.test(name)) return { text: '', last: index };
  const { groups, last } = argumentsAt(nodes, index);
  if (isCitation(name) || ASIDE.test(name)) return { text: '', last };
  if (name.endsWith('ref')) return { text: '[ref]', last };
  return {
    text: groups
      .slice(name === 'textcolor' ? 1 : 0)
      .map(printed)
      .join(' '),
    last,
  };
}

export function printedAll(nodes: Node[]): string {
  let all = '';
  for (let index = 0; index < nodes.length; index++) {
    const { text, last } = printedAt(nodes, index);
    [all, index] = [all + text, last];
  }
  return all;
}

/** Also closes the space that a citation left before a stop. */
export const tidied = (text: string): string =>
  text
    .replace(/\s+/g, ' ')
    .replace(/ (?=[.,;:](?: |$))/g, '')
    .trim()
    .normalize();
