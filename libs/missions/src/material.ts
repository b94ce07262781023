import type {
  Actor,
  Block,
  Criteria,
  Mode,
  Rating,
  ReportFile,
  SearchLogEntry,
  SessionSource,
} from '@warrant/contracts';
import type { z } from 'zod';
import type { Given } from './given.js';
import type { Presenting, Worker } from './worker.js';

/** A tool call of the session, and what came of it. */
export interface Call extends Pick<SearchLogEntry, 'tool' | 'status' | 'total_count' | 'kept' | 'detail'> {
  purpose: string;
  input: Record<string, unknown>;
  sources: SessionSource[];
  /** The values of each result, where the tool's results are data. */
  fields: Record<string, unknown>[];
}

/** What the research has brought so far. */
export interface Findings extends Given {
  mode: Mode;
  criteria: Criteria;
  /** Without those that a reviewer excluded. */
  sources: SessionSource[];
  excluded: SessionSource[];
  calls: Call[];
  /** The ids of the sources that screening left out, and of those that a reviewer then put back. */
  screening: { out: string[]; overruled: string[] };
  /** One for each lane that finished. `keys` are those of the lane's items: C1 is the first. */
  repliesOf<Reply extends { confidence: Rating }>(worker: Worker<Reply>): { reply: Reply; keys: string[] }[];
}

/** A structured field of the writer's reply, from which code builds sections. */
export interface Part<Reply = unknown> {
  id: string;
  instructions: string;
  reply: z.ZodType<Reply>;
  /** What the writer must be told of this session in order to fill it. */
  context?(findings: Findings): string[];
}

export const definePart = <Reply>(part: Part<Reply>): Part<Reply> => part;

export interface Material extends Findings, Presenting {
  /** Undefined when no model wrote. */
  written<Reply>(part: Part<Reply>): Reply | undefined;
  /** What a person made of the mission's `choice`. */
  chosen?: { option_id: string; by: Actor; unattended: boolean };
}

export interface Compiled {
  blocks: Block[];
  note?: string;
  files?: ReportFile[];
  /** Source ids, for the reviewer to overrule. */
  screened_out?: string[];
}

export type Compile = (material: Material) => Compiled | Promise<Compiled>;

/** Options to be put to a person. Their words come from claims that stand. */
export interface Choice {
  question: string;
  options: { option_id: string; description: string }[];
  recommended: string;
}

/** A finished report, as its mission's completion check sees it. */
export interface Finished extends Material {
  blocksOf: (section_id: string) => Block[];
  /** How many claims it releases. */
  claims: number;
}
