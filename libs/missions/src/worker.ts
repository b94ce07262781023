import {
  Rating,
  StatedClaim,
  type Block,
  type Cell,
  type Note,
  type SessionSource,
} from '@warrant/contracts';
import { z } from 'zod';

export const Claims = z.array(StatedClaim);

/** Every worker's reply ends with this. It feeds the process confidence, and never the report. */
export const selfRating = { confidence: Rating };

/** What code knows of a reply's claims. */
export interface Checking {
  /** The ids of the sources that a claim rests on; none if it fails the coded checks. */
  sourcesOf(claim: StatedClaim): string[];
  /** How many numbered notes the worker was given to rule on. */
  items: number;
}

export interface Presenting {
  /** Puts a claim up for checking, and returns the id by which blocks refer to it. */
  enter(claim: StatedClaim): string;
  /** The source that a claim cites first, if it passes. */
  sourceOf(claim: StatedClaim): SessionSource | undefined;
}

/** An L4 worker. All the text in its reply is claims, so none of it can reach a report unchecked. */
export interface Worker<Reply extends { confidence: Rating } = { confidence: Rating }> {
  id: string;
  name: string;
  description: string;
  tier: 'fast' | 'standard' | 'deep';
  seconds: number;
  /** What it may ask the engine to call, where the approved plan allows. */
  tools: string[];
  instructions: string;
  reply: z.ZodType<Reply>;
  /** For one that rules on the other workers' notes, and so runs after them: the ids that it does not support. */
  rulesOnNotes?(reply: Reply): string[];
  /** On-topic evidence may still hold nothing for it. */
  mayFindNothing?: boolean;
  /** Says what is wrong with a reply, in words for the next attempt that quote none of it. */
  check(reply: Reply, checking: Checking): string | undefined;
  /** For a worker whose reply is a section of the report as it stands. */
  section?: { heading: string; present(reply: Reply, presenting: Presenting): Block[] };
}

export const defineWorker = <Reply extends { confidence: Rating }>(worker: Worker<Reply>): Worker => worker;

/** Every claim in a reply, under the name of the field that holds it. */
export function claimsIn(value: unknown, topic = ''): Note[] {
  if (typeof value !== 'object' || value === null) return [];
  if ('evidence' in value) return [{ topic, claim: value as StatedClaim }];
  if (Array.isArray(value)) return value.flatMap((item) => claimsIn(item, topic));
  return Object.entries(value).flatMap(([field, member]) => claimsIn(member, field.replaceAll('_', ' ')));
}

/** True when claims were offered and not one of them holds. */
export const noneHolds = (claims: StatedClaim[], checking: Checking): boolean =>
  claims.length > 0 && claims.every((claim) => checking.sourcesOf(claim).length === 0);

export function claimsCell(claims: (StatedClaim | null)[], presenting: Presenting): Cell {
  const claim_ids = claims.flatMap((claim) => (claim ? presenting.enter(claim) : []));
  return claim_ids.length > 0 ? { type: 'claims', claim_ids } : { type: 'not_found' };
}

export const ratingCell = (value: string, basis: StatedClaim, presenting: Presenting): Cell => ({
  type: 'rating',
  value: value.replaceAll('_', ' '),
  rests_on: presenting.enter(basis),
});

export function sourceCell(claim: StatedClaim, presenting: Presenting): Cell {
  const source_id = presenting.sourceOf(claim)?.source_id;
  return source_id ? { type: 'source', source_id } : { type: 'not_found' };
}

export const table = (columns: string[], rows: Cell[][]): Block[] =>
  rows.length > 0 ? [{ type: 'table', columns, rows }] : [];

/** Sorts by the order in which an enum lists its options. */
export const inOrderOf =
  <Option extends string, Item>(options: readonly Option[], of: (item: Item) => Option) =>
  (one: Item, other: Item): number =>
    options.indexOf(of(one)) - options.indexOf(of(other));
