import {
  capitalise,
  type Block,
  type Cell,
  type Report,
  type ReportSource,
  type Section,
} from '@warrant/contracts';
import type { RootContent } from 'mdast';
import { mentionsIn } from '../assemble.js';
import { cellTexts } from '../document/columns.js';
import { searchLog } from '../document/document.js';
import { textOf } from '../document/nodes.js';
import { Statements } from '../document/statements.js';
import { referencedIn } from '../referenced.js';
import { gapRows, headerFields, NO_GAPS } from '../wording/coverage.js';
import { joinPresent } from '../wording/phrases.js';
import { RATING_NOTE } from '../wording/ratings.js';
import { placesText, referenceText, sourceRemarks } from '../wording/source.js';
import { blockRows, type Row } from './block-rows.js';

/** The first row is the header. */
interface Sheet {
  name: string;
  rows: Row[];
}

export function sheetsOf(report: Report): Sheet[] {
  const statements = new Statements(report);
  const gaps = gapRows(report);
  return [
    {
      name: 'Report',
      rows: [['Report', report.title], ...headerFields(report), ...proseOf(report, statements)],
    },
    ...[...report.sections, cardSection(report)].flatMap(({ heading, blocks }) =>
      blocks.flatMap((block) => {
        const rows = blockRows(block, statements);
        const name = block.type === 'chart' ? `Figure ${statements.figureNumber(block)}` : heading;
        return rows ? [{ name, rows }] : [];
      }),
    ),
    { name: 'Claims', rows: ledger(report, statements) },
    {
      name: 'References',
      rows: [['Ref.', 'Reference', 'Address', 'Source notes'], ...referencedIn(report).map(referenceRow)],
    },
    { name: 'Search log', rows: rowsOf(searchLog(report)) },
    { name: 'Gaps', rows: gaps.length > 0 ? [['Gap', 'Detail'], ...gaps] : [[NO_GAPS]] },
  ];
}

/** Whatever is in no table, from the bottom line on. */
function proseOf({ sections }: Report, statements: Statements): Row[] {
  const linesOf = (block: Block): string[] => {
    if (block.type === 'remark') return [block.text];
    const isProse = block.type === 'paragraph' || (block.type === 'list' && block.source_id === undefined);
    return isProse ? block.claim_ids.map((id) => statements.write(id).map(textOf).join('')) : [];
  };
  const notes = sections.flatMap(({ heading, blocks, note }) => [
    ...blocks.flatMap(linesOf).map((line) => [heading, line]),
    ...(note ? [[heading, note]] : []),
  ]);
  const cells = sections.flatMap(({ blocks }) =>
    blocks.flatMap((block) => (block.type === 'table' ? block.rows.flat() : [])),
  );
  return cells.some(({ type }) => type === 'rating') ? [...notes, ['Ratings', RATING_NOTE]] : notes;
}

const rowsOf = (node: RootContent): string[][] =>
  node.type === 'table' ? cellTexts(node) : [[textOf(node)]];

const referenceRow = (source: ReportSource, index: number) => [
  index + 1,
  referenceText(source),
  source.url ?? '',
  sourceRemarks(source),
];

/** Every source's card in one table. A digest has no other evidence table. */
function cardSection({ mode, sections }: Report): Section {
  const rows = sections.flatMap(({ heading, blocks }) =>
    blocks.flatMap((block) => {
      if (block.type !== 'list') return [];
      const { source_id, label = heading, claim_ids } = block;
      if (source_id === undefined) return [];
      return claim_ids.map((id): Cell[] => [
        { type: 'source', source_id },
        { type: 'label', text: label },
        { type: 'claims', claim_ids: [id] },
      ]);
    }),
  );
  return {
    heading: mode === 'extractive' ? 'Evidence table' : 'By source',
    blocks: rows.length > 0 ? [{ type: 'table', columns: ['Source', 'Part', 'Statement'], rows }] : [],
  };
}

/** One row a supporting sentence, each complete, so that the sheet can be sorted and filtered. */
function ledger(report: Report, statements: Statements): Row[] {
  const headings = sectionsByClaim(report);
  const rows = report.claims.flatMap(({ claim_id, kind, quoted, edited_by, text, citations }) =>
    citations.map((citation) => {
      const source = statements.source(citation.source_id);
      return [
        claim_id,
        [...(headings.get(claim_id) ?? [])].join('; '),
        joinPresent(', ', [
          quoted && kind !== 'computed' ? 'Quotation' : capitalise(kind),
          edited_by && `edited by ${edited_by}`,
        ]),
        text,
        citation.quote,
        statements.numberOf(citation.source_id) ?? '',
        placesText([citation]),
        source?.title ?? '',
        source ? sourceRemarks(source) : '',
      ];
    }),
  );
  return [
    [
      'Claim',
      'Section',
      'Kind',
      'Statement',
      'Supporting sentence',
      'Ref.',
      'Place',
      'Source',
      'Source notes',
    ],
    ...rows,
  ];
}

function sectionsByClaim({ sections }: Report): Map<string, Set<string>> {
  const headings = new Map<string, Set<string>>();
  for (const { heading, blocks } of sections) {
    const ids = blocks.flatMap(mentionsIn).flatMap((cell) => (cell.type === 'claims' ? cell.claim_ids : []));
    for (const id of ids) headings.set(id, (headings.get(id) ?? new Set<string>()).add(heading));
  }
  return headings;
}
