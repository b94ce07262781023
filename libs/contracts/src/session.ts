import { z } from 'zod';
import { Actor } from './identity.js';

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
  /** Time spent working, along the longest chain of steps. Queues, outages and people do not count. */
  max_seconds: z
    .number()
    .positive()
    .max(24 * 3600),
});
export type Budget = z.infer<typeof Budget>;

export const Usage = z.object({ model_calls: z.int(), prompt_tokens: z.int(), completion_tokens: z.int() });
export type Usage = z.infer<typeof Usage>;

export const NO_USAGE: Usage = { model_calls: 0, prompt_tokens: 0, completion_tokens: 0 };

/** Which of a tenant's documents a search may see. */
export interface LibraryScope {
  document_ids?: string[];
  example_library?: boolean;
}

/** What the person asked, kept as a blob. */
export interface Brief extends LibraryScope {
  goal: string;
}

/** Everything that is fixed when a session starts. */
export const Charter = z.object({
  mission: z.string(),
  agent_id: z.string(),
  brief: Hash,
  autonomy: Autonomy,
  approval_seconds: z.record(CheckpointType, ApprovalSeconds),
  budget: Budget,
  started_by: Actor,
});
export type Charter = z.infer<typeof Charter>;

/** Exactly what a person is asked to decide. Its hashes pin the content that they are shown. */
export const ApprovalSubject = z.discriminatedUnion('checkpoint_type', [
  z.object({ checkpoint_type: z.literal('plan_approval'), plan: Hash }),
  z.object({
    checkpoint_type: z.enum(['tool_approval', 'subagent_approval']),
    plan: Hash,
    plan_id: z.string(),
    step_ids: z.array(z.string()),
  }),
  z.object({
    checkpoint_type: z.literal('critical_decision'),
    confidence: z.number(),
    threshold: z.number(),
    causes: z.array(z.string()),
  }),
  z.object({ checkpoint_type: z.literal('final_review'), report: Hash }),
]);
export type ApprovalSubject = z.infer<typeof ApprovalSubject>;

export interface Decision {
  checkpoint_id: string;
  approved: boolean;
  by: Actor;
  unattended: boolean;
  feedback?: Hash;
  plan_id?: string;
  option_id?: string;
}
