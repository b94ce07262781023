import { z } from 'zod';
import { Actor } from './identity.js';
import { Mode } from './report.js';
import { RuleId, Violation, WithheldClaim } from './rules.js';
import { Hash, type Usage } from './session.js';
import { Risk, ToolStatus } from './tool.js';

export const ToolJob = z.object({
  kind: z.literal('tool'),
  tool: z.string(),
  risk: Risk,
  outside: z.boolean(),
  /** The same for any two calls that ask the same thing, however they are spelt. */
  signature: z.string(),
  /** For a call that a model asked for: its DraftCall. A planned call's is in the plan. */
  request: Hash.optional(),
});
export type ToolJob = z.infer<typeof ToolJob>;

/** What a step does. Each of its tasks is at most one model call, or one tool call. */
export const Job = z.discriminatedUnion('kind', [
  z.object({ kind: z.literal('route') }),
  z.object({
    kind: z.literal('plan'),
    feedback: Hash.optional(),
    /** A fork goes on with its parent's plan. */
    inherit: z.object({ plan: Hash, plan_id: z.string(), new_goal: z.boolean() }).optional(),
  }),
  z.object({ kind: z.literal('check_text'), of_step: z.string(), plan: Hash, text: Hash.optional() }),
  ToolJob,
  z.object({ kind: z.literal('review') }),
  z.object({ kind: z.literal('worker'), worker: z.string(), lane: z.int().optional() }),
  z.object({ kind: z.literal('verify') }),
  z.object({
    kind: z.literal('write'),
    feedback: Hash.optional(),
    /** The findings of the rules that the last draft broke. */
    repair: Hash.optional(),
    /** A reviewer's changes to the report that they were shown. */
    amend: z.object({ report: Hash, changes: Hash, by: Actor }).optional(),
  }),
  z.object({ kind: z.literal('judge_claims'), batch: z.int() }),
  z.object({ kind: z.literal('check_rules') }),
  z.object({
    kind: z.literal('assemble'),
    /** What a person made of the choice that the blob `question` set out. */
    chosen: z
      .object({ question: Hash, option_id: z.string(), by: Actor, unattended: z.boolean() })
      .optional(),
  }),
]);
export type Job = z.infer<typeof Job>;
export type JobOf<Kind extends Job['kind']> = Extract<Job, { kind: Kind }>;

export const StepDefinition = z.object({
  step_id: z.string(),
  job: Job,
  needs: z.array(z.string()),
  /** The step whose model asked for this call. */
  caller: z.string().optional(),
});
export type StepDefinition = z.infer<typeof StepDefinition>;

/** The current draft's writing and checks, and the judges of any draft that it only amends: what they missed is still missing. */
export function stepsBehindDraft<Step extends StepDefinition>(steps: Step[]): Step[] {
  const current = steps.findLastIndex(({ job }) => job.kind === 'write');
  const written = steps.findLastIndex(({ job }) => job.kind === 'write' && !job.amend);
  return steps.filter(({ job }, index) =>
    job.kind === 'judge_claims'
      ? index > written
      : index >= current && ['write', 'check_rules'].includes(job.kind),
  );
}

export const Readiness = z.enum(['VERIFIED_HAVE', 'NEED_Verification', 'MISSING']);
export type Readiness = z.infer<typeof Readiness>;

export const PlanOutline = z.object({
  plan_id: z.string(),
  steps: z.array(StepDefinition),
  combined_score: z.number(),
  readiness: Readiness,
});
export type PlanOutline = z.infer<typeof PlanOutline>;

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

export const Refusal = z.enum(['duplicate', 'invalid', 'one_at_a_time', 'too_many', 'must_answer']);
export type Refusal = z.infer<typeof Refusal>;

/** One round of the tool loop: a model's turn, and what became of each call in it, in order. */
export const Cycle = z.object({
  turn: Hash,
  calls: z.array(z.union([z.object({ step_id: z.string() }), z.object({ refused: Refusal })])),
  /** A fingerprint of the reasoning that came with the calls. */
  thought: z.string().optional(),
  on_topic: z.boolean(),
});
export type Cycle = z.infer<typeof Cycle>;

/** A mission's own options. Their wording is the blob `question`. */
export const OfferedChoice = z.object({
  question: Hash,
  options: z.array(z.string()),
  recommended: z.string(),
});

/** The small facts of a finished attempt. Its content is the blob `output`. */
export const Outcome = z.discriminatedUnion('kind', [
  z.object({ kind: z.literal('route'), mission: z.string(), agent_id: z.string() }),
  z.object({ kind: z.literal('plan'), output: Hash, mode: Mode }),
  z.object({ kind: z.literal('check_text'), passed: z.boolean() }),
  /** The step is not done: it wants these calls' results, or (with none) another level of its search. */
  z.object({
    kind: z.literal('turn'),
    output: Hash,
    /** A call with no job was not valid. */
    calls: z.array(z.object({ tool: z.string(), job: ToolJob.optional() })),
    thought: z.string().optional(),
    on_topic: z.boolean(),
  }),
  z.object({
    kind: z.literal('tool'),
    output: Hash,
    status: ToolStatus.exclude(['failed']),
    total_count: z.int().nullable(),
    kept: z.int(),
  }),
  z.object({ kind: z.literal('review'), self_rating: Rating }),
  z.object({
    kind: z.literal('worker'),
    output: Hash,
    claims: z.int(),
    passed: z.int(),
    self_rating: Rating,
    /** What the worker's own check found wrong with its result. */
    fault: z.string().optional(),
  }),
  z.object({
    kind: z.literal('verify'),
    objections: z.array(z.object({ step_id: z.string(), detail: z.string() })),
  }),
  z.object({ kind: z.literal('write'), output: Hash, batches: z.int(), withheld: z.array(WithheldClaim) }),
  z.object({ kind: z.literal('judge_claims'), withheld: z.array(WithheldClaim) }),
  z.object({
    kind: z.literal('check_rules'),
    violations: z.array(Violation),
    not_checked: z.array(RuleId),
    findings: Hash.optional(),
  }),
  z.object({
    kind: z.literal('assemble'),
    output: Hash,
    /** It failed its mission's completion check. */
    incomplete: z.boolean().optional(),
    /** Still to be decided. */
    choice: OfferedChoice.optional(),
  }),
  z.object({ kind: z.literal('blocked'), violations: z.array(Violation), detail: z.string() }),
  z.object({ kind: z.literal('failed'), detail: z.string(), retryable: z.boolean() }),
  z.object({ kind: z.literal('skipped'), reason: z.enum(['no_evidence', 'budget_spent', 'rejected']) }),
]);
export type Outcome = z.infer<typeof Outcome>;
export type OutcomeOf<Kind extends Outcome['kind']> = Extract<Outcome, { kind: Kind }>;

export const SettledStep = StepDefinition.extend({
  outcome: Outcome,
  settled_at: z.string(),
  /** What a tool call found. */
  source_ids: z.array(z.string()).optional(),
  /** Why it counts as unfinished, though it has a result. */
  shortfall: z
    .object({ reason: z.enum(['step_failed', 'divergence', 'budget_spent']), detail: z.string() })
    .optional(),
});
export type SettledStep = z.infer<typeof SettledStep>;

/** What doing a step yields: its outcome, and what the engine records beside it. */
export interface StepProduct {
  outcome: Outcome;
  /** A model's `wording` is to be judged, with the `reasoning` that it streamed, if that kept the coded rules. */
  plans?: { alternatives: PlanOutline[]; recommended: string; wording?: { reasoning?: Hash } };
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
  /** Some of its text went out live, and must be either kept or retracted. */
  streamed?: boolean;
}
