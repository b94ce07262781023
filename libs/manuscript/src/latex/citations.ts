import { styleAfter, type Citation } from '../syntax.js';
import { argumentsAt } from './arguments.js';
import type { Node } from './parse.js';

/** Each prints a citation that can close a sentence. */
const CLOSING = /^(?:cite|citep|autocite|parencite|footcite|smartcite|supercite)$/;
/** These name the authors within a sentence, but show which package is in use. */
const IN_SENTENCE = new Map([
  ['citet', 'citep'],
  ['textcite', 'parencite'],
]);

export const isCitation = (name: string): boolean =>
  /cite/i.test(name) && !/style|text$|reset|setup|declare|font|color|delim/i.test(name);

export function citationsIn(nodes: Node[], source: string): Citation[] {
  return nodes.flatMap((node, index): Citation[] => {
    if (node.type === 'container') return citationsIn(node.children, source);
    if (node.type !== 'macro' || !isCitation(node.name)) return [];
    const { groups } = argumentsAt(nodes, index, node.name.endsWith('cites') ? Infinity : 1);
    const keys = groups
      .flatMap(({ start, end }) =>
        source
          .slice(start + 1, end - 1)
          .replace(/%.*/g, '')
          .split(','),
      )
      .map((key) => key.trim())
      .filter((key) => /^[^#\\*]+$/.test(key));
    return keys.length > 0
      ? [{ keys, style: styleOf(node.name, source.slice(Math.max(node.start - 12, 0), node.start)) }]
      : [];
  });
}

function styleOf(name: string, before: string): Citation['style'] {
  const command = IN_SENTENCE.get(name);
  if (command) return { command, gap: '~', afterStop: false };
  return CLOSING.test(name) ? styleAfter(before, name) : undefined;
}
