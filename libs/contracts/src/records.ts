import type { Draft, DraftClaim, Gap, StatedClaim } from './report.js';
import type { Hash } from './session.js';

// What steps keep as blobs.

export interface SearchRecord {
  detail?: string;
  warnings: string[];
}

export interface Note {
  topic: string;
  claim: StatedClaim;
}

/** A worker's reply, and the claims in it that passed the coded checks. */
export interface WorkerRecord {
  reply: unknown;
  notes: Note[];
  /** How many of other workers' notes it was shown, and the texts of those that it would not support. */
  items: number;
  doubted: string[];
}

export interface DraftRecord {
  draft: Draft;
  /** The ids of the claims that each judge is to rule on. */
  batches: string[][];
  gaps: Gap[];
  review: Review;
}

/** What reviewers have ruled, which binds this draft and every later one. */
export interface Review {
  /** Source ids. */
  excluded: string[];
  /** Statements by their text, with what stands in their place: nothing, if they were struck. */
  changes: { text: string; to: DraftClaim | null }[];
  /** The report's account of it. */
  gaps: Gap[];
}

/** Each message is a blob of its own, since workers share most of theirs. */
export interface ModelTrace {
  model?: string;
  messages: Hash[];
  /** The parts of the prompt that are Warrant's own words, and so can be shown to anyone. */
  instructions: Hash[];
  reply?: string;
}
