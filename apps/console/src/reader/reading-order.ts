import type { Block, Branch, Cell, Section } from '@warrant/contracts';

const inCell = (cell: Cell) => (cell.type === 'claims' ? cell.claim_ids : []);
const inBranch = ({ cells, branches }: Branch): string[] => [
  ...cells.flatMap(inCell),
  ...branches.flatMap(inBranch),
];

function inBlock(block: Block): string[] {
  switch (block.type) {
    case 'table':
      return block.rows.flat().flatMap(inCell);
    case 'timeline':
      return block.entries.map(({ claim_id }) => claim_id);
    case 'tree':
      return block.branches.flatMap(inBranch);
    case 'remark':
      return [];
    default:
      return block.claim_ids;
  }
}

/** The ids of the statements, as a reader meets them. */
export const readingOrder = (sections: Section[]): string[] => [
  ...new Set(sections.flatMap(({ blocks }) => blocks.flatMap(inBlock))),
];
