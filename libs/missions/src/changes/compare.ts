import {
  ChangeKind,
  type KnownWork,
  type Mention,
  type SessionSource,
  type SourceSnapshot,
} from '@warrant/contracts';
import { bodyOf, difference, NO_DIFFERENCE, partOf, touchedBy, type Difference } from './difference.js';
import { LIBRARY, match, needsRecheck } from './works.js';

export interface Change extends Difference {
  kind: ChangeKind;
  now: SessionSource;
  before?: SourceSnapshot;
  /** The released reports that this makes stale, each with the claims that are affected. */
  affected: Mention[];
}

export interface Comparison {
  /** The gravest first. */
  changes: Change[];
  /** Cited works that were seen again, and are as they were. */
  unchanged: KnownWork[];
  /** Cited works of which nothing is known. */
  unchecked: KnownWork[];
}

/** What one call returned. */
interface Returned {
  tool: string;
  source_ids: string[];
}

export const POSTED_RESULTS = 'Posted results';

/** What is new, changed or retracted. No model has a say in it. */
export function compare(works: KnownWork[], sources: SessionSource[], calls: Returned[]): Comparison {
  const outside = new Set(calls.flatMap(({ tool, source_ids }) => (tool === LIBRARY ? [] : source_ids)));
  const { again, fresh } = match(works, sources);
  const comparison: Comparison = {
    changes: fresh.map((now) => ({ kind: 'new', now, ...NO_DIFFERENCE, affected: [] })),
    unchanged: [],
    unchecked: [],
  };
  for (const work of works) {
    const now = again.get(work);
    const change = now && changeIn(work, now);
    if (change) comparison.changes.push(change);
    else if (needsRecheck(work))
      comparison[now && isVouchedFor(work, now, outside.has(now.source_id)) ? 'unchanged' : 'unchecked'].push(
        work,
      );
  }
  const rankOf = ({ kind }: Change) => ChangeKind.options.indexOf(kind);
  comparison.changes.sort((one, other) => rankOf(one) - rankOf(other));
  return comparison;
}

/** An abstract is no revision of its full text, nor is one search's extract of a web page a revision of another's. */
const isComparable = (
  { tool, snapshot: before }: KnownWork,
  { tool: toolNow, snapshot }: SessionSource,
): boolean =>
  tool === toolNow &&
  snapshot.kind !== 'web' &&
  snapshot.facts.abstract_only === before.facts.abstract_only &&
  snapshot.facts.file_name === before.facts.file_name;

function isVouchedFor(work: KnownWork, now: SessionSource, fromOutside: boolean): boolean {
  const { pmid, doi } = work.snapshot.identifiers;
  // The library's copy of a paper stays as it is, whatever becomes of the paper.
  if (pmid ?? doi) return fromOutside && now.snapshot.retracted === false;
  return isComparable(work, now) || now.snapshot.text === work.snapshot.text;
}

/** A paper's corrections, concerns and retractions, in its publisher's words. */
export const noticesOf = ({ kind, facts }: SourceSnapshot): string[] =>
  kind === 'article'
    ? (facts.caveats ?? []).filter((caveat) => /retract|concern|correct|later version/i.test(caveat))
    : [];

const hasResults = (snapshot: SourceSnapshot) =>
  bodyOf(snapshot).some((sentence) =>
    [POSTED_RESULTS, 'Adverse events'].includes(partOf(snapshot, sentence)),
  );

const lacksResults = ({ facts }: SourceSnapshot) =>
  facts.caveats?.some((caveat) => caveat.includes('no posted results'));

function changeIn(work: KnownWork, now: SessionSource): Change | undefined {
  const [before, after] = [work.snapshot, now.snapshot];
  if (before.retracted) return undefined;
  const whole = { now, before, affected: work.mentions };
  if (after.retracted) return { kind: 'retracted', ...whole, ...NO_DIFFERENCE };

  const text = isComparable(work, now) ? difference(before, after) : NO_DIFFERENCE;
  if (
    after.kind === 'trial' &&
    !hasResults(before) &&
    (hasResults(after) || (lacksResults(before) && !lacksResults(after)))
  )
    return { kind: 'results_posted', ...whole, ...text };
  if (noticesOf(after).some((notice) => !noticesOf(before).includes(notice)))
    return { kind: 'notice', ...whole, ...text };
  if (text.added.length + text.removed.length === 0) return undefined;

  const isLabel = after.kind === 'label';
  const isTouched = touchedBy(before, after, isLabel ? text.added : []);
  const affected = work.mentions
    .map((mention) => ({ ...mention, claims: mention.claims.filter(({ quotes }) => quotes.some(isTouched)) }))
    // A new warning dates a report that used the label, though every sentence that it quoted still stands.
    .filter(({ claims }) => isLabel || claims.length > 0);
  return { kind: isLabel ? 'label_changed' : 'revised', now, before, ...text, affected };
}
