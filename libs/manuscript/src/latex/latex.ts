import type { Syntax } from '../syntax.js';
import { citationsIn } from './citations.js';
import { escapeLatex, spelledFor } from './escape.js';
import { parse, type Node } from './parse.js';
import { passagesIn } from './passages.js';

const BACK_MATTER = /^(?:bibliography(?:style)?|printbibliography|endinput)$/;

export const latex: Syntax = {
  extension: '.tex',
  defaultStyle: { command: 'cite', gap: '~', afterStop: false },
  read(text) {
    const { nodes, faults } = parse(text);
    return {
      passages: passagesIn(nodes, text),
      citations: citationsIn(nodes, text),
      faults,
      end: endOf(nodes) ?? text.length,
    };
  },
  escape: (text, file) =>
    spelledFor(escapeLatex(text), file).replace(/(?<!\\|\\symbol\{)"/g, (_, at: number, all: string) =>
      /^[\s([]?$/.test(all.charAt(at - 1)) ? '``' : "''",
    ),
  // A manuscript may be an article, which has no \chapter.
  heading: (escaped, top) => `\\${top ? 'section' : 'subsection'}*{${escaped}}`,
};

function endOf(nodes: Node[]): number | undefined {
  const body = nodes.find((node) => node.type === 'container' && node.name === 'document');
  if (body?.type === 'container') return endOf(body.children) ?? body.children.at(-1)?.end;
  return nodes.find((node) => node.type === 'macro' && BACK_MATTER.test(node.name))?.start;
}
