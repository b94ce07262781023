import type { Criteria } from './plan.js';
import type { Hash } from './session.js';
import type { SourceSnapshot } from './source.js';

export interface RepeatedCall {
  tool: string;
  input: Record<string, unknown>;
  purpose?: string;
}

/** Calls that were settled before a session began. They are its one plan. */
export interface Repeat {
  calls: RepeatedCall[];
  criteria?: Criteria;
}

/** Where a released report cites a work, under that report's own ids. */
export interface Mention {
  session_id: string;
  source_id: string;
  /** The report's data cut-off. */
  as_of: string;
  claims: { claim_id: string; text: string; quotes: string[] }[];
}

/** A work as it was last seen. */
export interface KnownWork<Snapshot = SourceSnapshot> {
  tool: string;
  snapshot: Snapshot;
  mentions: Mention[];
}

/** All that a line of released reports has seen, each report adding to the one before it. */
export interface Baseline {
  /** The latest of those reports, and its data cut-off. */
  session_id: string;
  as_of: string;
  /** The searches that the line began with. */
  searches: RepeatedCall[];
  /** The blob of its `KnownWork<Hash>[]`, which runs that find no change share. */
  works: Hash;
}
