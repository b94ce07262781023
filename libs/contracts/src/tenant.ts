import { z } from 'zod';
import { Role } from './identity.js';
import { ApprovalSeconds, Autonomy, CheckpointType } from './session.js';
import { Name } from './text.js';

const Count = z.int().min(1).max(1_000_000_000);

export const CreateTenant = z.strictObject({
  name: Name,
  limits: z
    .strictObject({ requests_per_minute: Count.default(6_000), concurrent_sessions: Count.default(100) })
    .prefault({}),
});
export type CreateTenant = z.input<typeof CreateTenant>;

export const CreateKey = z.strictObject({ name: Name, role: Role });
export type CreateKey = z.input<typeof CreateKey>;

export const Settings = z.strictObject({
  confidential_terms: z.array(Name).max(1_000),
  default_autonomy: Autonomy,
  loosest_autonomy: Autonomy,
  approval_seconds: z.partialRecord(CheckpointType, ApprovalSeconds),
  second_reviewer: z.boolean(),
});
export type Settings = z.infer<typeof Settings>;

export const DEFAULT_SETTINGS = {
  confidential_terms: [],
  default_autonomy: 'balanced',
  loosest_autonomy: 'permissive',
  approval_seconds: {
    plan_approval: 300,
    tool_approval: 120,
    subagent_approval: 300,
    critical_decision: 600,
    final_review: 300,
  },
  second_reviewer: false,
} satisfies Settings;
