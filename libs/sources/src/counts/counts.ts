import type { SourceFacts } from '@warrant/contracts';

/** A source's records, counted by period. */
export interface Counts {
  /** As a sentence calls the series. */
  name: string;
  /** As an axis does. */
  title: string;
  /** Each finished period as YYYY or YYYY-MM, in order, from the first that has a record. */
  counts: [period: string, count: number][];
  /** How they were counted. */
  account: string[];
  url: string;
  facts: SourceFacts;
  /** What a reader must know about the search. */
  detail?: string;
}

/** Zeros before a subject existed are no part of its history. */
export function sinceFirstRecord(counts: Counts['counts']): Counts['counts'] {
  const first = counts.findIndex(([, count]) => count > 0);
  return first < 0 ? [] : counts.slice(first);
}
