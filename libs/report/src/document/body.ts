import type { Block, Cell, ReportSource, Section } from '@warrant/contracts';
import type { RootContent } from 'mdast';
import { capitalise } from '../wording/phrases.js';
import { sourceProfile, sourceWarnings } from '../wording/source.js';
import { emphasis, heading, list, paragraph, spaced, strong, table, type Inline } from './nodes.js';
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

/** A source's profile, then whatever must be said wherever it is. */
export function sourceNotes(source: ReportSource): Inline[] {
  const profile = capitalise(sourceProfile(source));
  const warnings = sourceWarnings(source).map((warning) => strong(capitalise(warning)));
  const notes = profile ? [emphasis(profile), ...warnings] : warnings;
  return notes.flatMap((note, index) => (index > 0 ? [' · ', note] : [note]));
}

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

export function blockNodes(block: Block, statements: Statements): RootContent[] {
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
    case 'table':
      return [
        table(
          block.columns,
          block.rows.map((row) => row.map((cell) => cellContent(cell, statements))),
        ),
      ];
    case 'timeline':
      return [
        table(
          ['Date', 'Event'],
          block.entries.map(({ date, claim_id }) => [[date], statements.write(claim_id)]),
        ),
      ];
  }
}

function cellContent(cell: Cell, statements: Statements): Inline[] {
  switch (cell.type) {
    case 'claims':
      return spaced(cell.claim_ids.map((id) => statements.write(id)));
    case 'source': {
      const source = statements.source(cell.source_id);
      return source ? spaced([[source.title], statements.marks([cell]), sourceNotes(source)]) : [];
    }
    case 'label':
      return [cell.text];
    case 'rating':
      return [cell.value, ' ', emphasis("(model's rating)")];
    case 'not_found':
      return [emphasis('not found')];
  }
}
