import type { ChangeKind, SessionSource } from '@warrant/contracts';
import type { Call, Findings } from '../material.js';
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

export const isUnanswered = ({ status }: Call): boolean => status !== 'ok' && status !== 'empty';

/** These rank by relevance, so a new record can stand below the results that are read. */
const RANKED = ['pubmed_search', 'clinical_trial_search'];

export const isCutShort = ({ tool, input, total_count }: Call): boolean =>
  RANKED.includes(tool) && (total_count ?? 0) > Number(input.max_results);
