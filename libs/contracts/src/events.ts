import { z } from 'zod';
import { Actor } from './identity.js';
import { Mode } from './report.js';
import { RuleId, Violation, WithheldClaim } from './rules.js';
import { ApprovalSubject } from './approval.js';
import { Allowance, Charter, CheckpointType, FinalStatus, Hash, Usage } from './session.js';
import { Cycle, NumberedSource, Outcome, PlanOutline, Refusal, SettledStep, StepDefinition } from './step.js';

export const Phase = z.enum([
  'precondition_check',
  'reasoning',
  'action',
  'observation',
  'postcondition_verify',
  'uncertainty_estimate',
  'checkpoint',
]);
export type Phase = z.infer<typeof Phase>;

export const Validation = z.object({
  passed: z.boolean(),
  violations: z.array(Violation),
  not_checked: z.array(RuleId),
});
export type Validation = z.infer<typeof Validation>;

export const DivergenceKind = z.enum(['loop', 'circular_reasoning', 'goal_drift', 'confidence_collapse']);
export type DivergenceKind = z.infer<typeof DivergenceKind>;

const event = <Type extends string, Shape extends z.ZodRawShape>(type: Type, shape: Shape) =>
  z.object({ type: z.literal(type), ...shape });

const newSteps = { steps: z.array(StepDefinition) };
const checkpoint = { checkpoint_id: z.string(), checkpoint_type: CheckpointType };
const decision = {
  ...checkpoint,
  /** The hash of what was shown. */
  subject_sha256: Hash,
  by: Actor,
  unattended: z.boolean(),
  feedback: Hash.optional(),
};
const call = { call_id: z.string(), tool: z.string() };
const instance = {
  instance_id: z.string(),
  parent_instance_id: z.string().nullable(),
  level: z.int(),
  agent_type: z.string(),
};

export const EventBody = z.discriminatedUnion('type', [
  event('session_started', Charter.shape),
  event('session_forked', {
    parent_session_id: z.string(),
    at_seq: z.int(),
    steps: z.array(SettledStep),
    sources: z.array(NumberedSource),
    guidance: z.array(Hash),
  }),
  event('session_steered', { by: Actor, message: Hash }),
  event('session_queued', {}),
  event('session_admitted', {}),
  event('session_paused', { reason: z.string() }),
  event('session_resumed', { by: Actor }),
  event('session_complete', {
    status: FinalStatus,
    reason: z.string().optional(),
    usage: Usage,
    by: Actor.optional(),
  }),

  event('routing_started', newSteps),
  event('planning_started', { ...newSteps, mission: z.string(), agent_id: z.string() }),
  event('plan_generated', {
    plan: Hash,
    mode: Mode,
    alternatives: z.array(PlanOutline),
    recommended: z.string(),
  }),
  event('plan_revised', { ...newSteps, revises: z.enum(['plan', 'report']) }),
  event('inheritance_dropped', { step_ids: z.array(z.string()), source_ids: z.array(z.string()) }),
  event('plan_wording_withheld', { plan: Hash }),
  event('plan_edited', { plan: Hash, outline: PlanOutline }),
  event('planning_complete', { plan_id: z.string() }),

  event('hitl_request', { ...checkpoint, subject: ApprovalSubject, expires_at: z.string() }),
  event('hitl_waiting', { ...checkpoint, expires_at: z.string() }),
  event('hitl_approved', { ...decision, option_id: z.string().optional() }),
  event('hitl_rejected', decision),
  event('hitl_edited', { ...checkpoint, by: Actor, changes: Hash, feedback: Hash.optional() }),
  event('hitl_withdrawn', checkpoint),
  event('hitl_timeout', checkpoint),

  event('step_started', {
    step_id: z.string(),
    attempt: z.int(),
    wave: z.int(),
    iteration: z.int(),
    allowance: Allowance.optional(),
  }),
  event('execution_progress', {
    step_id: z.string(),
    outcome: Outcome,
    /** The step failed, and will be tried again. */
    retrying: z.boolean().optional(),
    ms: z.number(),
    usage: Usage.optional(),
    trace: Hash.optional(),
    streamed: z.boolean().optional(),
    completed: z.int(),
    total: z.int(),
  }),
  event('reasoning_step', { step_id: z.string(), phase: Phase, confidence: z.number().optional() }),
  event('checkpoint_saved', { wave: z.int(), confidence: z.number() }),
  event('memory_updated', { memory: z.array(z.enum(['working', 'semantic', 'episodic'])) }),

  event('cycle_started', { ...newSteps, step_id: z.string(), cycle: Cycle }),
  event('divergence_detected', { kind: DivergenceKind, step_id: z.string().optional(), detail: z.string() }),
  event('limit_reached', { step_id: z.string(), detail: z.string() }),
  event('verification_failed', { step_id: z.string(), detail: z.string(), retrying: z.boolean() }),

  event('tool_call_started', call),
  event('tool_call_complete', {
    ...call,
    status: z.string(),
    total_count: z.int().nullable(),
    kept: z.int(),
  }),
  event('tool_call_error', { ...call, detail: z.string() }),
  event('tool_call_refused', {
    ...call,
    reason: z.enum([...Refusal.options, 'screened', 'rejected', 'budget_spent']),
  }),
  event('sources_found', {
    ...call,
    /** All that the call found. */
    source_ids: z.array(z.string()),
    /** Those that are new, or that changed. */
    sources: z.array(NumberedSource),
  }),

  event('subagent_spawned', { ...instance, task: z.string() }),
  event('subagent_progress', { ...instance, attempt: z.int() }),
  event('subagent_complete', {
    ...instance,
    status: z.string(),
    result: Hash.optional(),
    retries: z.int(),
    ms: z.number(),
    usage: Usage,
  }),

  event('text_check_started', newSteps),
  event('text_kept', { step_id: z.string(), content: Hash }),
  event('text_retracted', { step_id: z.string() }),

  event('validation_started', newSteps),
  event('claim_withheld', WithheldClaim.shape),
  event('validation_result', Validation.shape),
  event('assembly_started', newSteps),
  event('report_released', { report: Hash }),

  event('warning', { detail: z.string() }),
  event('error', { detail: z.string() }),
]);
export type EventBody = z.infer<typeof EventBody>;

export type SessionEvent = EventBody & { session_id: string; seq: number; at: string };
export type EventOf<Type extends EventBody['type']> = Extract<SessionEvent, { type: Type }>;

/** Text as a model writes it, a checked sentence at a time. It is never stored, and has no `seq`. */
export interface LiveText {
  type: 'token_stream';
  session_id: string;
  step_id: string;
  text: string;
  /** Action and tool phases take turns, from 0; a cycle is one of each. */
  phase_index: number;
  cycle_index: number;
}
