import type { Block, Chart, Section } from '@warrant/contracts';
import type { RootContent } from 'mdast';
import { asSentences } from '../wording/phrases.js';
import { ratedColumns, RATING_NOTE } from '../wording/ratings.js';
import { repeatsSource, setStraysApart } from '../wording/rows.js';
import { rowContent, sourceNotes, treeList } from './cells.js';
import {
  emphasis,
  heading,
  list,
  paragraph,
  picture,
  separated,
  small,
  spaced,
  strong,
  table,
  textOf,
} from './nodes.js';
import type { Statements } from './statements.js';

export function sectionNodes(
  { heading: title, note, blocks }: Section,
  statements: Statements,
): RootContent[] {
  return [
    heading(2, title),
    ...blocks.flatMap((block, index) => {
      const sourceId = cardOf(block);
      const opensCard = sourceId !== undefined && sourceId !== cardOf(blocks[index - 1]);
      return [...(opensCard ? cardHead(sourceId, statements) : []), ...blockNodes(block, statements)];
    }),
    ...(note ? [paragraph([emphasis(note)])] : []),
  ];
}

export const strayNodes = (sections: Section[], statements: Statements): RootContent[] =>
  sections
    .flatMap(({ blocks }) => blocks)
    .flatMap((block) =>
      block.type === 'table' ? setStraysApart(block.rows, statements.isReferenced).strays : [],
    )
    .map((row) =>
      small(
        separated(
          ' · ',
          rowContent(row, statements).filter((cell) => cell.some(textOf)),
        ),
      ),
    );

const cardOf = (block: Block | undefined): string | undefined =>
  block?.type === 'list' ? block.source_id : undefined;

function cardHead(source_id: string, statements: Statements): RootContent[] {
  const source = statements.source(source_id);
  if (!source) return [];
  const notes = sourceNotes(source);
  return [
    heading(3, source.title, ' ', ...statements.marks([{ source_id }])),
    ...(notes.length > 0 ? [paragraph(notes)] : []),
  ];
}

function blockNodes(block: Block, statements: Statements): RootContent[] {
  switch (block.type) {
    case 'paragraph':
      return [paragraph(spaced(block.claim_ids.map((id) => statements.write(id))))];
    case 'list': {
      const onCard = block.source_id !== undefined;
      return [
        ...(block.label ? [paragraph([strong(block.label)])] : []),
        list(block.claim_ids.map((id) => statements.item(id, { onCard }))),
      ];
    }
    case 'table': {
      const { rows, strays } = setStraysApart(block.rows, statements.isReferenced);
      const rated = ratedColumns(block.columns, rows);
      const grid = table(
        block.columns.map((name, column) => (rated[column] ? `${name}†` : name)),
        rows.map((row, index) => {
          const content = rowContent(row, statements, rated);
          return repeatsSource(rows, index)
            ? content.with(
                0,
                spaced([
                  [emphasis('The same')],
                  statements.marks(row.filter((cell) => cell.type === 'source').slice(0, 1)),
                ]),
              )
            : content;
        }),
      );
      return [
        ...(rows.length > 0 ? [grid] : []),
        ...(rated.includes(true) ? [small([`† ${RATING_NOTE}`])] : []),
        ...(strays.length > 0
          ? [
              paragraph([
                `The last appendix lists ${strays.length} sources that were left out and are not cited.`,
              ]),
            ]
          : []),
      ];
    }
    case 'timeline':
      return [
        table(
          ['Date', 'Event'],
          block.entries.map(({ date, claim_id }) => [[date], statements.write(claim_id)]),
        ),
      ];
    case 'tree':
      return [treeList(block.branches, statements)];
    case 'chart':
      return figure(block, statements);
    case 'remark':
      return [paragraph([block.text.trim()])];
  }
}

/** The caption says in words what is plotted, for a format or a reader that has no pictures. */
function figure(chart: Chart, statements: Statements): RootContent[] {
  const { input, drawing, claim_ids } = chart;
  const number = statements.figureNumber(chart);
  const caption = spaced([
    [strong(asSentences([`Figure ${number}`, input.title.trim()]))],
    drawing ? [drawing.description.trim()] : [],
    statements.marksOf(claim_ids),
  ]);
  return [
    ...(drawing ? [picture(`figures/figure-${number}.svg`, input.title, drawing.svg)] : []),
    small(caption),
  ];
}
