import type { Branch, Cell, ReportSource } from '@warrant/contracts';
import type { List } from 'mdast';
import { capitalise } from '../wording/phrases.js';
import { placesText, sourceProfile, sourceWarnings } from '../wording/source.js';
import { emphasis, list, paragraph, separated, spaced, strong, type Inline } from './nodes.js';
import type { Statements } from './statements.js';

export const RATING = "(model's rating)";
export const RATING_NOTE = "A model's rating, or a figure computed from its ratings. No source states it.";

/** A source's profile, then whatever must be said wherever it is. */
export function sourceNotes(source: ReportSource): Inline[] {
  const profile = capitalise(sourceProfile(source));
  const warnings = sourceWarnings(source).map((warning) => [strong(capitalise(warning))]);
  return separated(' · ', [profile ? [emphasis(profile)] : [], ...warnings]);
}

/** For each column, whether it holds ratings and nothing else, so that its header can say so for all of them. */
export const ratedColumns = (columns: string[], rows: Cell[][]): boolean[] =>
  columns.map((_, column) => {
    const filled = rows.flatMap((row) => row[column] ?? []).filter(({ type }) => type !== 'not_found');
    return filled.length > 0 && filled.every(({ type }) => type === 'rating');
  });

/** A rating carries the marks of the claim that it rests on, unless that claim stands in the same row. */
export function rowContent(row: Cell[], statements: Statements, rated: boolean[] = []): Inline[][] {
  const shown = new Set(row.flatMap((cell) => (cell.type === 'claims' ? cell.claim_ids : [])));
  return row.map((cell, column) => {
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
        return spaced([
          [cell.value],
          rated[column] ? [] : [emphasis(RATING)],
          shown.has(cell.rests_on) ? [] : statements.marksOf([cell.rests_on]),
        ]);
      case 'excerpt': {
        const place = placesText(cell.place ? [cell.place] : []);
        return spaced([[`“${cell.text.trim()}”`], place ? [emphasis(`(${place})`)] : []]);
      }
      case 'not_found':
        return [emphasis('not found')];
    }
  });
}

export const branchContent = ({ cells }: Branch, statements: Statements): Inline[] =>
  separated(' · ', rowContent(cells, statements));

export const treeList = (branches: Branch[], statements: Statements): List =>
  list(
    branches.map((branch) => [
      paragraph(branchContent(branch, statements)),
      ...(branch.branches.length > 0 ? [treeList(branch.branches, statements)] : []),
    ]),
  );
