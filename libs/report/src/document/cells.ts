import { blankText, capitalise, type Branch, type Cell, type ReportSource } from '@warrant/contracts';
import type { List } from 'mdast';
import { STALE_MARK } from '../wording/freshness.js';
import { RATING } from '../wording/ratings.js';
import { placesText, sourceProfile, sourceWarnings } from '../wording/source.js';
import { emphasis, list, paragraph, separated, spaced, strong, type Inline } from './nodes.js';
import type { Statements } from './statements.js';

/** A source's profile, then whatever must be said wherever it is. */
export function sourceNotes(source: ReportSource): Inline[] {
  const profile = capitalise(sourceProfile(source));
  const warnings = sourceWarnings(source).map((warning) => [strong(capitalise(warning))]);
  return separated(' · ', [profile ? [emphasis(profile)] : [], ...warnings]);
}

/** A rating carries the marks of the claim that it rests on, unless that claim stands in the same row. */
export function rowContent(row: Cell[], statements: Statements, rated: boolean[] = []): Inline[][] {
  const shown = new Set(row.flatMap((cell) => (cell.type === 'claims' ? cell.claim_ids : [])));
  return row.map((cell, column) => {
    switch (cell.type) {
      case 'claims': {
        const [own, next] = [cell, row[column + 1]].map((one) => statements.valuesIn(one));
        if (!own) return spaced(cell.claim_ids.map((id) => statements.write(id)));
        // Values that stand side by side, from one source, share the last one's marks.
        if (own.source_id === next?.source_id) return [own.text];
        const isStale = row.some((one) => statements.isStale(one));
        return spaced([isStale ? [strong(STALE_MARK)] : [], [own.text], statements.marksOf(cell.claim_ids)]);
      }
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
        return [emphasis(blankText(cell))];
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
