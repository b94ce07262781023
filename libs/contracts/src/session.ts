import { z } from 'zod';
import type { Baseline, Repeat } from './baseline.js';
import { Actor } from './identity.js';
import { StandingApproval } from './standing-approval.js';

/** The SHA-256 of a blob, in hex. Events and messages name content by it and never carry it. */
export const Hash = z.string().length(64);
export type Hash = z.infer<typeof Hash>;

export const FinalStatus = z.enum(['complete', 'partial', 'blocked', 'rejected', 'cancelled', 'failed']);
export type FinalStatus = z.infer<typeof FinalStatus>;

export const SessionStatus = z.enum([
  'queued',
  'running',
  'awaiting_approval',
  'paused',
  ...FinalStatus.options,
]);
export type SessionStatus = z.infer<typeof SessionStatus>;

export const isFinal = (status: SessionStatus): boolean => FinalStatus.safeParse(status).success;

export const Autonomy = z.enum(['strict', 'balanced', 'permissive']);
export type Autonomy = z.infer<typeof Autonomy>;

/** Whichever of the two asks a person more often. */
export const stricterOf = (one: Autonomy, other: Autonomy): Autonomy =>
  Autonomy.options.indexOf(one) <= Autonomy.options.indexOf(other) ? one : other;

export const CheckpointType = z.enum([
  'plan_approval',
  'tool_approval',
  'subagent_approval',
  'critical_decision',
  'final_review',
]);
export type CheckpointType = z.infer<typeof CheckpointType>;

export const ApprovalSeconds = z
  .number()
  .positive()
  .max(30 * 24 * 3600);

export const Budget = z.strictObject({
  max_tokens: z.int().positive(),
  max_cost_usd: z.number().positive(),
  /** Time spent working, along the longest chain of steps. Queues, outages and people do not count. */
  max_seconds: z
    .number()
    .positive()
    .max(24 * 3600),
});
export type Budget = z.infer<typeof Budget>;

export const Usage = z.object({
  model_calls: z.int(),
  prompt_tokens: z.int(),
  completion_tokens: z.int(),
  cost_usd: z.number(),
});
export type Usage = z.infer<typeof Usage>;

export const NO_USAGE: Usage = { model_calls: 0, prompt_tokens: 0, completion_tokens: 0, cost_usd: 0 };

export const addUsage = (one: Usage, other: Usage): Usage => ({
  model_calls: one.model_calls + other.model_calls,
  prompt_tokens: one.prompt_tokens + other.prompt_tokens,
  completion_tokens: one.completion_tokens + other.completion_tokens,
  cost_usd: Math.round((one.cost_usd + other.cost_usd) * 1e9) / 1e9,
});

/** The part of the budget that is set aside for one task, so that tasks running side by side cannot overspend. */
export const Allowance = z.object({ tokens: z.int(), cost_usd: z.number() });
export type Allowance = z.infer<typeof Allowance>;

/** An L3 agent: it lends its field's judgement to the plan, the follow-up searches and the report. */
export interface Specialist {
  id: string;
  name: string;
  description: string;
  instructions: string;
}

export interface AttachedDocument {
  document_id: string;
  name: string;
  records: number;
  has_tables: boolean;
}

/** Which of a tenant's documents a search may see. */
export interface LibraryScope {
  document_ids?: string[];
  example_library?: boolean;
  /** Documents under review, which cannot be evidence for themselves. */
  set_aside?: AttachedDocument[];
}

/** What the person asked, kept as a blob. */
export interface Brief extends Omit<LibraryScope, 'set_aside'> {
  goal: string;
  inputs?: Record<string, unknown>;
  /** The documents that `document_ids` and the inputs name. */
  attached?: AttachedDocument[];
  /** What earlier reports knew, for a mission that compares with them. */
  baseline?: Baseline;
  repeat?: Repeat;
  /** Workers to run besides the mission's own. */
  extra_workers?: string[];
  /** The tenant's own specialists that the session may use, as they were when it started. */
  agents?: Specialist[];
  /** A chat's earlier turns, oldest first. */
  history?: { brief: Hash; report: Hash }[];
}

/** All that people have told a session, and so all the personal data that its model could repeat. */
export async function allSaid(
  { goal, history = [] }: Brief,
  remarks: Hash[],
  find: (hashes: Hash[]) => Promise<Map<Hash, Brief | string>>,
): Promise<string[]> {
  const texts = await find([...history.map(({ brief }) => brief), ...remarks]);
  return [goal, ...[...texts.values()].map((said) => (typeof said === 'string' ? said : said.goal))];
}

/** Everything that is fixed when a session starts. */
export const Charter = z.object({
  /** L1 chooses whichever of these two the user did not. */
  mission: z.string().optional(),
  agent_id: z.string().optional(),
  conversation_id: z.string().optional(),
  /** The most tool calls that a model may make in one phase. */
  calls_a_phase: z.int(),
  brief: Hash,
  autonomy: Autonomy,
  approval_seconds: z.record(CheckpointType, ApprovalSeconds),
  budget: Budget,
  started_by: Actor,
  standing: StandingApproval.optional(),

  /** The tenant has a clinician, who could sign for MED-001 and MED-002. */
  has_clinician: z.boolean(),
});
export type Charter = z.infer<typeof Charter>;
