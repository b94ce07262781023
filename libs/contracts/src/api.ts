import { z } from 'zod';
import type { Actor } from './identity.js';
import type { Mode } from './report.js';
import {
  ApprovalSeconds,
  Autonomy,
  Budget,
  CheckpointType,
  SessionStatus,
  type Hash,
  type Usage,
} from './session.js';
import type { SourceIdentity } from './source.js';
import { Name, Prose } from './text.js';
import type { Freshness } from './watch.js';

export const DEFAULT_BUDGET: Budget = { max_tokens: 2_000_000, max_cost_usd: 20, max_seconds: 3_600 };

export const StartSession = z.strictObject({
  goal: Prose.regex(/\S/, 'must not be empty'),
  mission: z.string().optional(),
  agent_id: z.string().optional(),
  autonomy: Autonomy.optional(),
  document_ids: z.array(z.string()).max(1_000).optional(),
  /** By name, as `GET /api/missions` lists them. Most are read from the goal and the documents when left out. */
  inputs: z.record(z.string(), z.unknown()).optional(),
  example_library: z.boolean().optional(),
  extra_workers: z.array(z.string()).max(50).optional(),
  approval_timeout_s: ApprovalSeconds.optional(),
  budget: Budget.partial().optional(),
});
export type StartSession = z.input<typeof StartSession>;

export const SendMessage = StartSession.omit({
  goal: true,
  mission: true,
  inputs: true,
  extra_workers: true,
}).extend({
  content: StartSession.shape.goal,
  conversation_id: z.string().optional(),
});
export type SendMessage = z.input<typeof SendMessage>;

export const CreateAgent = z.strictObject({
  name: Name,
  description: Name.optional(),
  instructions: z.string().trim().min(1).max(4_000),
});
export type CreateAgent = z.input<typeof CreateAgent>;

const Criterion = z.string().trim().max(1_000).nullable().optional();

export const PlanEdits = z.strictObject({
  /** By step id: a new query, or null to drop the search. */
  queries: z.record(z.string(), Prose.nullable()).default({}),
  criteria: z
    .strictObject({
      population: Criterion,
      intervention: Criterion,
      comparator: Criterion,
      outcome: Criterion,
    })
    .default({}),
});
export type PlanEdits = z.infer<typeof PlanEdits>;

export const ReportEdits = z.strictObject({
  /** By claim id: new words, new sentence ids, or null to strike the claim. */
  claims: z
    .record(
      z.string(),
      z
        .strictObject({ text: Prose.optional(), evidence: z.array(Name).min(1).max(50).optional() })
        .nullable(),
    )
    .default({}),
  exclude_sources: z.array(z.string()).max(1_000).default([]),
  /** Overrules the screening of sources that the report lists as `screened_out`. */
  include_sources: z.array(z.string()).max(25).default([]),
});
export type ReportEdits = z.infer<typeof ReportEdits>;

/** A plan's edits or a report's, as the request calls for. */
export type Edits = Record<string, unknown>;

export const Steer = z.strictObject({ message: StartSession.shape.goal });

export const Fork = z.strictObject({ at_seq: z.int().min(1), goal: StartSession.shape.goal.optional() });
export type Fork = z.input<typeof Fork>;

export const Decide = z.strictObject({
  approved: z.boolean(),
  feedback: Prose.optional(),
  plan_id: Name.optional(),
  option_id: Name.optional(),
  edits: z.record(z.string(), z.unknown()).optional(),
  /** Says, for the record, that a program is approving on standing orders and nobody has looked. */
  unattended: z.boolean().default(false),
});
export type Decide = z.input<typeof Decide>;

export const PageQuery = z.object({
  limit: z.coerce.number().int().min(1).max(200).default(50),
  cursor: z.string().max(200).optional(),
});
export type PageQuery = z.infer<typeof PageQuery>;

export const AuditQuery = PageQuery.extend({
  cursor: z.coerce
    .number()
    .int()
    .min(0)
    .max(2 ** 31 - 1)
    .default(0),
});

export const SetWebhook = z.strictObject({ url: z.url({ protocol: /^https?$/ }).max(2_000) });

export const ApprovalStatus = z.enum(['pending', 'approved', 'rejected', 'edited', 'expired', 'withdrawn']);
export type ApprovalStatus = z.infer<typeof ApprovalStatus>;

export const SessionQuery = PageQuery.extend({ status: SessionStatus.optional() });
export const ApprovalQuery = PageQuery.extend({
  status: ApprovalStatus.optional(),
  session_id: z.guid().optional(),
});

export interface Page<Item> {
  items: Item[];
  next_cursor: string | null;
}

export interface SessionView {
  session_id: string;
  status: SessionStatus;
  /** Why it ended as it did, unless it is complete. */
  reason: string | null;
  /** Null until L1 has chosen. */
  mission: string | null;
  agent_id: string | null;
  goal: string;
  /** Null until a plan is made. */
  mode: Mode | null;
  autonomy: Autonomy;
  usage: Usage & { total_tokens: number };
  released: boolean;
  /** Null until a watch has re-checked the report's sources. */
  freshness: Freshness | null;
  started_by: Actor;
  created_at: string;
  updated_at: string;
}

export interface ApprovalView {
  checkpoint_id: string;
  checkpoint_type: CheckpointType;
  session_id: string;
  status: ApprovalStatus;
  created_at: string;
  expires_at: string;
}

export interface SourceView extends SourceIdentity {
  source_id: string;
  tool: string;
  retrieved_at: string;
  /** Of `text`, as UTF-8. */
  sha256: Hash;
  text: string;
  /** What may be cited. */
  sentences: { id: string; start: number; end: number }[];
}
