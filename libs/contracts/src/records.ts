import type { Draft, DraftClaim, Gap, StatedClaim } from './report.js';
import type { Hash } from './session.js';

// What steps keep as blobs.

export interface SearchRecord {
  detail?: string;
  warnings: string[];
  /** The values of each result, where the tool's results are data. */
  fields?: Record<string, unknown>[];
}

export interface Note {
  topic: string;
  claim: StatedClaim;
}

/** By source id: how much of it a model was shown. */
export type Extents = Record<string, 'none' | 'near_miss' | 'part' | 'all'>;

/** A worker's reply, and the claims in it that passed the coded checks. */
export interface WorkerRecord {
  reply: unknown;
  notes: Note[];
  /** How many numbered items it was to rule on, and the texts of the notes among them that it would not support. */
  items: number;
  doubted: string[];
  /** For a lane: what its items stand for, and how much it was shown of each source. */
  keys?: string[];
  extents?: Extents;
  /** Source ids. */
  screened_out?: string[];
}

export interface DraftRecord {
  draft: Draft;
  /** The ids of the claims that each judge is to rule on. */
  batches: string[][];
  /** The structured parts of the writer's reply, if a model wrote. */
  parts?: Record<string, unknown>;
  /** Each claim's id, by a hash of the claim as it was offered. */
  ids?: Record<string, string>;
  gaps: Gap[];
  review: Review;
}

/** What reviewers have ruled, which binds this draft and every later one. */
export interface Review {
  /** Source ids: those taken out, and those put back after screening. */
  excluded: string[];
  included: string[];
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
