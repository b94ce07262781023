import { z } from 'zod';
import { Role, type Actor } from './identity.js';
import { ApprovalSeconds, Autonomy, CheckpointType } from './session.js';
import { Name } from './text.js';

const Count = z.int().min(1).max(1_000_000_000);

/** Null is no limit. */
const Quota = z.int().min(0).nullable();

const TenantLimits = z
  .strictObject({
    requests_per_minute: Count,
    concurrent_sessions: Count,
    sessions_per_month: Quota,
    tokens_per_month: Quota,
    storage_bytes: Quota,
  })
  .partial();
export type TenantLimits = z.infer<typeof TenantLimits>;

export const CreateTenant = z.strictObject({ name: Name, limits: TenantLimits.optional() });
export type CreateTenant = z.input<typeof CreateTenant>;

export const ChangeTenant = z.strictObject({ limits: TenantLimits });

export interface TenantView {
  tenant_id: string;
  name: string;
  limits: Required<TenantLimits>;
  created_at: string;
}

/** `audit` is where the tenant's chain ended, against which a copy of its log can still be verified. */
export interface TenantErasure {
  tenant_id: string;
  erased_at: string;
  audit: { entries: number; head: string } | null;
}

export const CreateKey = z.strictObject({
  name: Name,
  role: Role,
  expires_at: z.iso
    .datetime({ offset: true, error: 'must be a time such as 2030-01-31T00:00:00Z' })
    .refine((time) => Date.parse(time) > Date.now(), 'must be in the future')
    .optional(),
});
export type CreateKey = z.input<typeof CreateKey>;

export interface KeyView extends Actor {
  /** A `person` came through the identity provider, and has no key to lose. */
  kind: 'key' | 'person';
  created_at: string;
  expires_at: string | null;
}

/** What a tenant has used of each quota. A null limit is no limit. */
export interface TenantUsage {
  /** The calendar month, in UTC, over which sessions and tokens are counted. */
  period: { from: string; until: string };
  quotas: Record<'sessions' | 'tokens' | 'storage_bytes', { used: number; limit: number | null }>;
  requests_per_minute: number;
  concurrent_sessions: number;
}

/** Null keeps for ever. */
const Days = z.int().min(1).max(36_500).nullable();

export const Settings = z.strictObject({
  confidential_terms: z.array(Name).max(1_000),
  default_autonomy: Autonomy,
  loosest_autonomy: Autonomy,
  approval_seconds: z.partialRecord(CheckpointType, ApprovalSeconds),
  second_reviewer: z.boolean(),
  retention_days: z.strictObject({ sessions: Days, documents: Days }).partial(),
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
  retention_days: { sessions: null, documents: null },
} satisfies Settings;
