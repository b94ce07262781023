import {
  Rating,
  StatedClaim,
  type Block,
  type Cell,
  type DraftClaim,
  type Note,
  type SessionSource,
} from '@warrant/contracts';
import type { Packing } from '@warrant/evidence';
import { z } from 'zod';
import type { Given } from './given.js';
import type { Findings } from './material.js';

export const Claims = z.array(StatedClaim);

export const Score = z.int().min(1).max(5);

/** Every worker's reply ends with this. It feeds the process confidence, and never the report. */
export const selfRating = { confidence: Rating };

/** What code knows of a reply's claims. */
export interface Checking {
  /** The ids of the sources that a claim rests on; none if it fails the coded checks. */
  sourcesOf(claim: StatedClaim): string[];
  /** How many numbered notes the worker was given to rule on. */
  items: number;
}

/** A claim as it is offered for a report. One that code has `quoted` from a source needs no checking. */
export type Entry = StatedClaim & { quoted?: boolean };

export interface Presenting {
  /** Puts a claim up for checking, and returns the id by which blocks refer to it. */
  enter(claim: Entry): string;
  /** Enters it, and returns it as it now reads, unless a check, a judge or a reviewer has thrown it out. */
  standing(claim: Entry): DraftClaim | undefined;
  /** Enters it, and returns the sources that it cites, if it stands. */
  sourcesOf(claim: Entry): SessionSource[];
}

/** One lane's share of a worker's task. */
export interface Assignment {
  /** Shown as [C1], [C2]… Each `key` says to the mission what the item stands for. */
  items: { key: string; text: string }[];
  /** What it is shown, when that is not every source. */
  sources?: SessionSource[];
  /** What to keep of them, when they do not all fit. */
  packing?: Packing;
  /** Anything else that it must be told. */
  context?: string[];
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
  /** It is also offered the mission's local tools. */
  takesInstruments?: boolean;
  /** Names its prompt, when a mission gives one of the general workers a task of its own. */
  task?: string;
  instructions: string;
  reply: z.ZodType<Reply>;
  /** How many instances run side by side. With none, it is left out. */
  lanes?: (given: Given) => number;
  /** A lane with no assignment calls no model. */
  assign?: (findings: Findings, lane: number) => Assignment | undefined | Promise<Assignment | undefined>;
  /** The ids of the sources that the steps after it are not to read. */
  screensOut?(reply: Reply, keys: string[]): string[];
  /** For one that rules on the other workers' notes, and so runs after them: the ids that it does not support. */
  rulesOnNotes?(reply: Reply): string[];
  /** On-topic evidence may still hold nothing for it. */
  mayFindNothing?: boolean;
  /** Says what is wrong with a reply, in words for the next attempt that quote none of it. */
  check(reply: Reply, checking: Checking): string | undefined;
  /** For a worker whose reply is a section of the report as it stands. */
  section?: { heading: string; present(reply: Reply, presenting: Presenting): Block[] };
}

export const defineWorker = <Reply extends { confidence: Rating }>(worker: Worker<Reply>): Worker<Reply> =>
  worker;

/** An instrument's description is long, so a mission gives its instruments to the one worker whose task needs them. */
export const equipped = <Reply extends { confidence: Rating }>(worker: Worker<Reply>): Worker<Reply> => ({
  ...worker,
  takesInstruments: true,
});

/** One of the general workers, with a task that only this mission has for it. */
export const specialised = <Reply extends { confidence: Rating }>(
  { id, name, tier, seconds }: Worker,
  task: Omit<Worker<NoInfer<Reply>>, 'id' | 'name' | 'tier' | 'seconds' | 'task' | 'reply'> & {
    task: string;
    reply: z.ZodType<Reply>;
    tier?: Worker['tier'];
  },
): Worker<Reply> => ({ id, name, tier, seconds, ...task });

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
  const source_id = presenting.sourcesOf(claim)[0]?.source_id;
  return source_id ? { type: 'source', source_id } : { type: 'not_found' };
}

export const table = (columns: string[], rows: Cell[][]): Block[] =>
  rows.length > 0 ? [{ type: 'table', columns, rows }] : [];

/** Sorts by the order in which an enum lists its options. */
export const inOrderOf =
  <Option extends string, Item>(options: readonly Option[], of: (item: Item) => Option) =>
  (one: Item, other: Item): number =>
    options.indexOf(of(one)) - options.indexOf(of(other));
