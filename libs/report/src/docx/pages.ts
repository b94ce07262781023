import type { RootContent } from 'mdast';
import { cellTexts } from '../document/columns.js';

const MOST_UPRIGHT_COLUMNS = 5;
/** A longer cell is a sentence, and not a figure or a name. */
const SHORT_CELL = 60;

const isWide = (node: RootContent): boolean =>
  node.type === 'table' &&
  (node.children[0]?.children.length ?? 0) > MOST_UPRIGHT_COLUMNS &&
  cellTexts(node).some((row) => row.some(({ length }) => length > SHORT_CELL));

/** The document in runs of whole sections. One with a wide table of sentences lies on its side. */
export function byOrientation(nodes: RootContent[]): { nodes: RootContent[]; sideways: boolean }[] {
  const sections: RootContent[][] = [];
  for (const node of nodes) {
    const opens = node.type === 'heading' && node.depth <= 2;
    if (opens || !sections.at(-1)?.push(node)) sections.push([node]);
  }
  const runs: { nodes: RootContent[]; sideways: boolean }[] = [];
  for (const section of sections) {
    const [last, sideways] = [runs.at(-1), section.some(isWide)];
    if (last?.sideways === sideways) last.nodes = last.nodes.concat(section);
    else runs.push({ nodes: section, sideways });
  }
  return runs;
}
