import type { Container, Node } from './parse.js';

/** An optional argument is a page or a short title, so a bracket that is not closed soon is only a bracket. */
const LONGEST_OPTION = 80;

const isSign = (node: Node | undefined, sign: string): boolean => node?.type === 'text' && node.text === sign;

/** The groups that follow the macro at `index`, past any star and options, and the index of the last node taken. */
export function argumentsAt(
  nodes: Node[],
  index: number,
  most = Infinity,
): { groups: Container[]; last: number } {
  const groups: Container[] = [];
  let last = isSign(nodes[index + 1], '*') ? index + 1 : index;
  while (groups.length < most) {
    const at = groups.length === 0 && nodes[last + 1]?.type === 'space' ? last + 2 : last + 1;
    const node = nodes[at];
    const option = isSign(node, '[')
      ? nodes.slice(at, at + LONGEST_OPTION).findIndex((one) => isSign(one, ']'))
      : -1;
    if (node?.type === 'container' && node.name === '{') groups.push(node);
    else if (option < 0) break;
    last = at + Math.max(option, 0);
  }
  return { groups, last };
}
