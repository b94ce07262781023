import type {
  Actor,
  Allowance,
  ApprovalSubject,
  Charter,
  Cycle,
  DivergenceKind,
  FinalStatus,
  Hash,
  Job,
  Mode,
  NumberedSource,
  Outcome,
  PlanOutline,
  SessionStatus,
  SettledStep,
  StepDefinition,
  Usage,
  Validation,
  WithheldClaim,
} from '@warrant/contracts';

export interface Step extends StepDefinition, Pick<SettledStep, 'source_ids' | 'shortfall'> {
  status: 'waiting' | 'running' | 'settled';
  /** Counts its tasks: retries and turns of the tool loop alike. */
  attempt: number;
  /** Attempts that were no good. */
  failures: number;
  /** How often the coordinator sent it back. Each time is a new instance of the worker. */
  reopened: number;
  /** The session had `sources_before` sources when the model took that turn. */
  cycles: (Cycle & { sources_before: number })[];
  /** A person approved this very step. */
  cleared?: boolean;
  /** Steps that start together are a wave, and their confidence is judged together. */
  wave?: number;
  /** How many waves of research lie on the longest chain up to and including it. */
  iteration: number;
  allowance?: Allowance;
  /** How many messages of guidance there were when this attempt started. */
  guided?: number;
  /** The working time that the session had spent when this attempt started. */
  started_after_ms?: number;
  /** Of the current instance. */
  spent: { attempts: number; usage: Usage; ms: number };
  /** Text of it is out live, and has been neither kept nor retracted. */
  live?: boolean;
  last_failure?: string;
  outcome?: Outcome;
  settled_at?: string;
}

/** An expired request still holds its work back, until resuming asks it afresh. */
export interface OpenApproval {
  checkpoint_id: string;
  subject: ApprovalSubject;
  expires_at: string;
  remind_at?: string;
  expired?: boolean;
}

/** Plain JSON, so that it can be saved as a snapshot. */
export interface SessionState {
  session_id: string;
  seq: number;
  charter: Charter;
  route?: { mission: string; agent_id: string };
  queued: boolean;
  guidance: Hash[];
  steps: Step[];
  waves: number;
  /** Of each wave of research, in order. */
  confidences: number[];
  divergences: DivergenceKind[];
  plan?: {
    output: Hash;
    mode: Mode;
    alternatives: PlanOutline[];
    recommended: string;
    plan_id?: string;
    edited?: boolean;
  };
  approvals: OpenApproval[];
  sources: NumberedSource[];
  /** Of the current draft. */
  withheld: WithheldClaim[];
  validation?: Validation;
  usage: Usage;
  worked_ms: number;
  /** The last report that was put to a person. */
  reviewed?: Extract<ApprovalSubject, { checkpoint_type: 'final_review' }>;
  signature?: { by: Actor; at: string; unattended: boolean };
  report?: Hash;
  ending?: { status: FinalStatus; reason?: string };
}

/** Raise it whenever the shape above changes: older snapshots are then ignored, and the log replayed. */
export const STATE_VERSION = 1;

export function statusOf({ ending, approvals, queued }: SessionState): SessionStatus {
  if (ending) return ending.status;
  if (approvals.some(({ expired }) => expired)) return 'paused';
  if (approvals.length > 0) return 'awaiting_approval';
  return queued ? 'queued' : 'running';
}

export const findStep = (state: SessionState, step_id: string | undefined): Step | undefined =>
  state.steps.find((step) => step.step_id === step_id);

export const stepsOfKind = (state: SessionState, kind: Job['kind']): Step[] =>
  state.steps.filter(({ job }) => job.kind === kind);

/** The steps that check the current draft: a revision leaves the earlier ones behind. */
export const checkingSteps = ({ steps }: SessionState): Step[] =>
  steps
    .slice(steps.findLastIndex(({ job }) => job.kind === 'write'))
    .filter(({ job }) => job.kind === 'judge_claims' || job.kind === 'check_rules');

/** Every claim of the current draft got a verdict, and every verdict was in its favour. */
export const allClaimsStand = (state: SessionState): boolean =>
  state.withheld.length === 0 && checkingSteps(state).every(({ job, outcome }) => outcome?.kind === job.kind);

export const settledSteps = ({ steps }: SessionState): SettledStep[] =>
  steps.flatMap(({ step_id, job, needs, caller, outcome, settled_at, source_ids, shortfall }) =>
    outcome && settled_at ? { step_id, job, needs, caller, outcome, settled_at, source_ids, shortfall } : [],
  );

export const isResearch = ({ job }: StepDefinition): boolean =>
  ['tool', 'review', 'worker', 'write'].includes(job.kind);

/** These call nobody, so they cost nothing and run even on a spent budget. */
export const isFree = ({ job }: StepDefinition): boolean => job.kind === 'verify' || job.kind === 'assemble';

export const isSettled = ({ status }: Step): boolean => status === 'settled';

export const isChat = ({ charter }: SessionState): boolean => charter.conversation_id !== undefined;
