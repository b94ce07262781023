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
  /** The first event: all that is fixed at the start. */
  event('session_started', Charter.shape),
  /** What the session inherits from its parent. */
  event('session_forked', {
    parent_session_id: z.string(),
    at_seq: z.int(),
    steps: z.array(SettledStep),
    sources: z.array(NumberedSource),
    guidance: z.array(Hash),
  }),
  /** A person has added guidance. */
  event('session_steered', { by: Actor, message: Hash }),
  /** It waits for one of the tenant's places. */
  event('session_queued', {}),
  /** It has a place, and goes on. */
  event('session_admitted', {}),
  /** Nobody decided in time. Its work is kept. */
  event('session_paused', { reason: z.string() }),
  /** A person has resumed it, and it asks afresh. */
  event('session_resumed', { by: Actor }),
  /** The last event, whatever the ending. */
  event('session_complete', {
    status: FinalStatus,
    reason: z.string().optional(),
    usage: Usage,
    by: Actor.optional(),
  }),

  /** L1 is choosing the mission and the specialist. */
  event('routing_started', newSteps),
  /** L2 is planning this mission. */
  event('planning_started', { ...newSteps, mission: z.string(), agent_id: z.string() }),
  /** The plans to choose from. */
  event('plan_generated', {
    plan: Hash,
    mode: Mode,
    alternatives: z.array(PlanOutline),
    recommended: z.string(),
  }),
  /** The plan or the report is to be done again. */
  event('plan_revised', { ...newSteps, revises: z.enum(['plan', 'report']) }),
  /** A fork's plan does not ask for these inherited results. */
  event('inheritance_dropped', { step_ids: z.array(z.string()), source_ids: z.array(z.string()) }),
  /** The planner's words broke a rule. Its searches stand. */
  event('plan_wording_withheld', { plan: Hash }),
  /** A reviewer has changed the plan. */
  event('plan_edited', { plan: Hash, outline: PlanOutline }),
  /** This is the plan that runs. */
  event('planning_complete', { plan_id: z.string() }),

  /** A person is asked to decide. */
  event('hitl_request', { ...checkpoint, subject: ApprovalSubject, expires_at: z.string() }),
  /** A reminder that the request is still open. */
  event('hitl_waiting', { ...checkpoint, expires_at: z.string() }),
  /** The request was approved. */
  event('hitl_approved', { ...decision, option_id: z.string().optional() }),
  /** The request was rejected. */
  event('hitl_rejected', decision),
  /** A reviewer has changed the draft, which is checked and put up again. */
  event('hitl_edited', { ...checkpoint, by: Actor, changes: Hash, feedback: Hash.optional() }),
  /** The draft that was up for review is being redone. */
  event('hitl_withdrawn', checkpoint),
  /** The deadline has passed. It never approves. */
  event('hitl_timeout', checkpoint),

  /** One attempt at a step has been sent out. */
  event('step_started', {
    step_id: z.string(),
    attempt: z.int(),
    wave: z.int(),
    iteration: z.int(),
    allowance: Allowance.optional(),
  }),
  /** One attempt at a step has ended. */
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
  /** A step has come to one of its seven phases. */
  event('reasoning_step', { step_id: z.string(), phase: Phase, confidence: z.number().optional() }),
  /** A wave is over. A fork can start here. */
  event('checkpoint_saved', { wave: z.int(), confidence: z.number() }),
  /** These memories have changed. */
  event('memory_updated', { memory: z.array(z.enum(['working', 'semantic', 'episodic'])) }),

  /** A model has taken a turn, and may have asked for tools. */
  event('cycle_started', { ...newSteps, step_id: z.string(), cycle: Cycle }),
  /** The work is looping, drifting or losing confidence. */
  event('divergence_detected', { kind: DivergenceKind, step_id: z.string().optional(), detail: z.string() }),
  /** A step has used its rounds, and must answer. */
  event('limit_reached', { step_id: z.string(), detail: z.string() }),
  /** L2 objects to a worker's result. */
  event('verification_failed', { step_id: z.string(), detail: z.string(), retrying: z.boolean() }),

  /** A tool is being called. */
  event('tool_call_started', call),
  /** The tool has answered. */
  event('tool_call_complete', {
    ...call,
    status: z.string(),
    total_count: z.int().nullable(),
    kept: z.int(),
  }),
  /** The tool failed. */
  event('tool_call_error', { ...call, detail: z.string() }),
  /** The call was not made. */
  event('tool_call_refused', {
    ...call,
    reason: z.enum([...Refusal.options, 'screened', 'rejected', 'budget_spent']),
  }),
  /** The call's sources, under their ids in this session. */
  event('sources_found', {
    ...call,
    /** All that the call found. */
    source_ids: z.array(z.string()),
    /** Those that are new, or that changed. */
    sources: z.array(NumberedSource),
  }),

  /** An agent or a worker has started. */
  event('subagent_spawned', { ...instance, task: z.string() }),
  /** A worker has begun another attempt. */
  event('subagent_progress', { ...instance, attempt: z.int() }),
  /** An agent or a worker has ended. */
  event('subagent_complete', {
    ...instance,
    status: z.string(),
    result: Hash.optional(),
    retries: z.int(),
    ms: z.number(),
    usage: Usage,
  }),

  /** The judge is reading text that a model wrote. */
  event('text_check_started', newSteps),
  /** The step's text, as it passed. It replaces what was streamed. */
  event('text_kept', { step_id: z.string(), content: Hash }),
  /** Take down what was streamed for this step. */
  event('text_retracted', { step_id: z.string() }),

  /** The draft's claims and the rules are being checked. */
  event('validation_started', newSteps),
  /** A claim failed a check, and is left out. */
  event('claim_withheld', WithheldClaim.shape),
  /** What the rules found. */
  event('validation_result', Validation.shape),
  /** The report is being put together. */
  event('assembly_started', newSteps),
  /** The report can be read. */
  event('report_released', { report: Hash }),

  /** Something that a reader should know. The session goes on. */
  event('warning', { detail: z.string() }),
  /** Why the session cannot go on. */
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
