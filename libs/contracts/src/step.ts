import { z } from 'zod';
import { Mode, type Draft, type Gap, type StatedClaim } from './report.js';
import { RuleId, Violation, WithheldClaim } from './rules.js';
import { Hash, type Usage } from './session.js';
import { Risk, ToolStatus, type Estimate } from './tool.js';

/** What a step does: at most one model call, or one tool call. */
export const Job = z.discriminatedUnion('kind', [
  z.object({ kind: z.literal('plan'), feedback: Hash.optional() }),
  z.object({ kind: z.literal('tool'), tool: z.string(), risk: Risk, outside: z.boolean() }),
  z.object({ kind: z.literal('worker'), worker: z.string() }),
  z.object({ kind: z.literal('write'), feedback: Hash.optional() }),
  z.object({ kind: z.literal('judge_claims'), batch: z.int() }),
  z.object({ kind: z.literal('check_rules') }),
  z.object({ kind: z.literal('assemble') }),
]);
export type Job = z.infer<typeof Job>;
export type JobOf<Kind extends Job['kind']> = Extract<Job, { kind: Kind }>;

export const StepDefinition = z.object({ step_id: z.string(), job: Job, needs: z.array(z.string()) });
export type StepDefinition = z.infer<typeof StepDefinition>;

export const Readiness = z.enum(['VERIFIED_HAVE', 'NEED_Verification', 'MISSING']);
export type Readiness = z.infer<typeof Readiness>;

export const PlanOutline = z.object({
  plan_id: z.string(),
  steps: z.array(StepDefinition),
  combined_score: z.number(),
  readiness: Readiness,
});
export type PlanOutline = z.infer<typeof PlanOutline>;

export interface PlanStep extends StepDefinition {
  purpose: string;
  estimate: Estimate;
  readiness: Readiness;
  /** For a tool step: its query in words, and exactly what will be sent. */
  query?: string;
  input?: Record<string, unknown>;
}

export interface Plan extends PlanOutline {
  steps: PlanStep[];
  description: string;
  estimate: Estimate;
}

/** The plans in full, as a person sees them. Kept as a blob. */
export interface Plans {
  mode: Mode;
  alternatives: Plan[];
  recommended: string;
  /** The mission's tools that no plan uses, and why. */
  unused: { tool: string; configured: boolean; detail: string }[];
}

export const FoundSource = z.object({
  snapshot: Hash,
  /** Identifiers such as `doi:10.1/x`. Two sources that share one are the same work. */
  keys: z.array(z.string()),
  /** How much of the work it holds. Of two copies, the fuller is kept. */
  extent: z.enum(['mention', 'abstract', 'whole']),
  retracted: z.boolean().nullable(),
  matches: z.array(z.tuple([z.int(), z.int()])),
});
export type FoundSource = z.infer<typeof FoundSource>;

export const NumberedSource = FoundSource.extend({ source_id: z.string(), tool: z.string() });
export type NumberedSource = z.infer<typeof NumberedSource>;

export const Rating = z.enum(['high', 'medium', 'low']);
export type Rating = z.infer<typeof Rating>;

export const SCORES: Record<Rating, number> = { high: 1, medium: 0.7, low: 0.3 };

/** The small facts of a finished step. Its content is the blob `output`. */
export const Outcome = z.discriminatedUnion('kind', [
  z.object({ kind: z.literal('plan'), output: Hash, mode: Mode }),
  z.object({
    kind: z.literal('tool'),
    output: Hash,
    status: ToolStatus.exclude(['failed']),
    total_count: z.int().nullable(),
    kept: z.int(),
  }),
  z.object({
    kind: z.literal('worker'),
    output: Hash,
    claims: z.int(),
    passed: z.int(),
    self_rating: Rating,
  }),
  z.object({ kind: z.literal('write'), output: Hash, batches: z.int(), withheld: z.array(WithheldClaim) }),
  z.object({ kind: z.literal('judge_claims'), withheld: z.array(WithheldClaim) }),
  z.object({ kind: z.literal('check_rules'), violations: z.array(Violation), not_checked: z.array(RuleId) }),
  z.object({ kind: z.literal('assemble'), output: Hash }),
  z.object({ kind: z.literal('blocked'), violations: z.array(Violation), detail: z.string() }),
  z.object({ kind: z.literal('failed'), detail: z.string(), retryable: z.boolean() }),
  z.object({ kind: z.literal('skipped'), reason: z.enum(['no_evidence', 'budget_spent', 'rejected']) }),
]);
export type Outcome = z.infer<typeof Outcome>;
export type OutcomeOf<Kind extends Outcome['kind']> = Extract<Outcome, { kind: Kind }>;

/** What doing a step yields: its outcome, and what the engine records beside it. */
export interface StepProduct {
  outcome: Outcome;
  plans?: { alternatives: PlanOutline[]; recommended: string };
  sources?: FoundSource[];
  warnings?: string[];
}

export interface StepResult extends StepProduct {
  step_id: string;
  attempt: number;
  ms: number;
  usage?: Usage;
  /** The prompt and the raw reply of its model call. */
  trace?: Hash;
}

/** What a tool step keeps as its `output`. */
export interface SearchRecord {
  detail?: string;
  warnings: string[];
}

/** What a worker step keeps as its `output`: its reply, and the claims in it that passed the coded checks. */
export interface WorkerRecord {
  reply: unknown;
  notes: { topic: string; claim: StatedClaim }[];
}

/** What a write step keeps as its `output`. */
export interface DraftRecord {
  draft: Draft;
  /** The ids of the claims that each judge is to rule on. */
  batches: string[][];
  gaps: Gap[];
}

/** What a step's `trace` holds. Messages are blobs of their own, since workers share most of theirs. */
export interface ModelTrace {
  model?: string;
  messages: { role: string; content: Hash }[];
  reply?: string;
}
