import { capitalise, type Block, type Branch, type Cell, type Chart } from '@warrant/contracts';
import { branchContent, rowContent } from '../document/cells.js';
import { textOf, type Inline } from '../document/nodes.js';
import type { Statements } from '../document/statements.js';
import { ratedColumns, RATING } from '../wording/ratings.js';

export type Row = (string | number)[];

/** The column that leads from a row to the ledger, and so to its sentences and their sources. */
const LEDGER = 'Claims';

const plain = (content: Inline[]): string => content.map(textOf).join('');

/** Only a figure that reads back as it was written becomes a number: "007" and "1.10" stay text. */
const sortable = (text: string): string | number =>
  /^-?[\d.]{1,15}$/.test(text) && String(Number(text)) === text ? Number(text) : text;

function claimIds(cells: Cell[]): string {
  const ids = cells.flatMap((cell) => {
    if (cell.type === 'rating') return [cell.rests_on];
    return cell.type === 'claims' ? cell.claim_ids : [];
  });
  return [...new Set(ids)].join(', ');
}

/** A block as a sheet, header first. Prose has none: the ledger holds it. */
export function blockRows(block: Block, statements: Statements): Row[] | undefined {
  switch (block.type) {
    case 'table':
      return tableRows(block.columns, block.rows, statements);
    case 'timeline':
      return [
        ['Date', 'Event', LEDGER],
        ...block.entries.map(({ date, claim_id }) => [date, plain(statements.write(claim_id)), claim_id]),
      ];
    case 'tree':
      return [['Branch', 'Level', 'Content', LEDGER], ...treeRows(block.branches, [], statements)];
    case 'chart':
      return chartRows(block, statements);
    default:
      return undefined;
  }
}

function tableRows(columns: string[], rows: Cell[][], statements: Statements): Row[] {
  const rated = ratedColumns(columns, rows);
  const body = rows.map((row) => {
    const content = rowContent(row, statements, rated);
    const values = columns.map((_, column) => {
      const cell = row[column];
      const bare = cell?.type === 'rating' && rated[column] ? cell.value : statements.valuesIn(cell)?.text;
      return sortable(bare ?? plain(content[column] ?? []));
    });
    return [...values, claimIds(row)];
  });
  const header = [...columns.map((name, column) => (rated[column] ? `${name} ${RATING}` : name)), LEDGER];
  return body.some((row) => row.at(-1))
    ? [header, ...body]
    : [header, ...body].map((row) => row.slice(0, -1));
}

const treeRows = (branches: Branch[], above: number[], statements: Statements): Row[] =>
  branches.flatMap((branch, index) => {
    const path = [...above, index + 1];
    return [
      [path.join('.'), path.length, plain(branchContent(branch, statements)), claimIds(branch.cells)],
      ...treeRows(branch.branches, path, statements),
    ];
  });

/** The values plotted, one mark a row, so that the chart can be drawn again. */
function chartRows({ input, claim_ids }: Chart, statements: Statements): Row[] {
  const marks = Object.values(input)
    .flat()
    .filter((mark) => typeof mark === 'object' && mark !== null)
    .map((mark) => new Map(Object.entries(mark).flatMap(([field, value]) => fieldsOf(field, value))));
  const fields = [...new Set(marks.flatMap((mark) => [...mark.keys()]))];
  const titleOf = (field: string) => {
    const title = input[`${field}_title`];
    return typeof title === 'string' ? title : capitalise(field.replaceAll('_', ' '));
  };
  const references = plain(statements.marksOf(claim_ids));
  return [
    [...fields.map(titleOf), 'Ref.'],
    ...marks.map((mark) => [...fields.map((field) => mark.get(field) ?? ''), references]),
  ];
}

function fieldsOf(field: string, value: unknown): [field: string, value: string | number][] {
  if (Array.isArray(value))
    return [...fieldsOf(`${field}, lower`, value[0]), ...fieldsOf(`${field}, upper`, value[1])];
  if (typeof value === 'boolean') return [[field, value ? 'yes' : 'no']];
  return typeof value === 'string' || typeof value === 'number' ? [[field, value]] : [];
}
