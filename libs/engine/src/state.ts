import type {
  Actor,
  ApprovalSubject,
  Charter,
  FinalStatus,
  Hash,
  Job,
  Mode,
  NumberedSource,
  Outcome,
  PlanOutline,
  SessionStatus,
  StepDefinition,
  Usage,
  Validation,
  WithheldClaim,
} from '@warrant/contracts';

export interface Step extends StepDefinition {
  status: 'waiting' | 'running' | 'settled';
  attempt: number;
  /** A person approved this very step. */
  cleared?: boolean;
  /** Steps that start together are a wave, and their confidence is judged together. */
  wave?: number;
  /** The working time that the session had spent when this step started. */
  started_after_ms?: number;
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
  queued: boolean;
  steps: Step[];
  waves: number;
  plan?: { output: Hash; mode: Mode; alternatives: PlanOutline[]; recommended: string; plan_id?: string };
  approvals: OpenApproval[];
  sources: NumberedSource[];
  /** Of the current draft. */
  withheld: WithheldClaim[];
  validation?: Validation;
  usage: Usage;
  worked_ms: number;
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

export const stepsOfKind = (state: SessionState, kind: Job['kind']): Step[] =>
  state.steps.filter(({ job }) => job.kind === kind);

/** The steps that check the current draft: a revision leaves the earlier ones behind. */
export const checkingSteps = ({ steps }: SessionState): Step[] =>
  steps
    .slice(steps.findLastIndex(({ job }) => job.kind === 'write'))
    .filter(({ job }) => job.kind === 'judge_claims' || job.kind === 'check_rules');

export const isResearch = ({ job }: StepDefinition): boolean =>
  job.kind === 'tool' || job.kind === 'worker' || job.kind === 'write';

export const isSettled = ({ status }: Step): boolean => status === 'settled';
