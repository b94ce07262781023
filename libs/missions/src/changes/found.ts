import type { ChangeKind, SessionSource } from '@warrant/contracts';
import type { Findings } from '../material.js';
import { compare, type Change, type Comparison } from './compare.js';

const NOTHING: Comparison = { changes: [], unchanged: [], unchecked: [] };

/** Every section asks, and a long label is worth comparing only once. */
const made = new WeakMap<SessionSource[], Comparison>();

/** A session's comparison with its baseline. With no baseline, nothing has changed. */
export function comparisonIn({ earlier, sources, calls }: Findings): Comparison {
  if (!earlier) return NOTHING;
  const returned = calls.map(({ tool, sources: found }) => ({
    tool,
    source_ids: found.map(({ source_id }) => source_id),
  }));
  const comparison = made.get(sources) ?? compare(earlier.works, sources, returned);
  made.set(sources, comparison);
  return comparison;
}

export const changesOf = (findings: Findings, ...kinds: ChangeKind[]): Change[] =>
  comparisonIn(findings).changes.filter(({ kind }) => kinds.includes(kind));
