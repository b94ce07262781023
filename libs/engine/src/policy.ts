import type {
  Autonomy,
  CheckpointType,
  Job,
  PlanOutline,
  RuleId,
  StepDefinition,
  Violation,
} from '@warrant/contracts';
import { allClaimsStand, isChat, stepsOfKind, type SessionState } from './state.js';

export const THRESHOLDS: Record<Autonomy, { confidence: number; iterations: number }> = {
  strict: { confidence: 0.8, iterations: 15 },
  balanced: { confidence: 0.7, iterations: 20 },
  permissive: { confidence: 0.6, iterations: 25 },
};

/** A step's own attempts, and then the coordinator's retries of a worker. */
export const MAX_ATTEMPTS = 3;
export const MAX_REOPENINGS = 2;

export const MAX_REVISIONS = 3;
export const MAX_GUIDANCE = 20;
export const MAX_REFUSED_DUPLICATES = 2;

/** How many turns a step may take before it must answer. A plan's turns are the levels of its search, and the rules' the parts of a long draft. */
export const MAX_CYCLES: Partial<Record<Job['kind'], number>> = {
  plan: 4,
  review: 10,
  worker: 3,
  write: 6,
  check_rules: 200,
};

export function planNeedsApproval(state: SessionState, plan: PlanOutline): boolean {
  if (isChat(state)) return false;
  // A person approved these very calls when they approved the watch.
  const { standing } = state.charter;
  if (
    standing &&
    plan.steps.every(({ job }) => job.kind !== 'tool' || standing.signatures.includes(job.signature))
  )
    return false;
  return (
    state.charter.autonomy !== 'permissive' ||
    plan.steps.some(({ job }) => job.kind === 'tool' && job.risk === 'high')
  );
}

/** The approval that a step needs before it starts, besides its plan's. */
export function gateOf(
  autonomy: Autonomy,
  { job, caller }: StepDefinition,
): Extract<CheckpointType, 'tool_approval' | 'subagent_approval'> | undefined {
  if (job.kind === 'worker') return autonomy === 'strict' ? 'subagent_approval' : undefined;
  if (job.kind !== 'tool') return undefined;
  const riskyAndUnplanned = job.risk === 'high' && caller !== undefined;
  return riskyAndUnplanned || (autonomy === 'strict' && job.outside) ? 'tool_approval' : undefined;
}

export function reportNeedsReview(state: SessionState, alwaysReview: boolean): boolean {
  const { charter, plan, validation } = state;
  if (isChat(state)) return false;
  if (alwaysReview) return true;
  const spotless = validation?.violations.length === 0 && validation.not_checked.length === 0;
  // Once a draft has had to be done again, no later one leaves unseen.
  const isRedraft = stepsOfKind(state, 'write').length > 1;
  return (
    charter.autonomy !== 'permissive' ||
    isRedraft ||
    plan?.mode !== 'model' ||
    !spotless ||
    !allClaimsStand(state)
  );
}

const CLINICAL_RULES: RuleId[] = ['MED-001', 'MED-002'];

export const criticalOf = (violations: Violation[]): RuleId[] =>
  violations.filter(({ severity }) => severity === 'critical').map(({ rule_id }) => rule_id);

/** A draft that breaks only the two medical rules may still leave, on a clinician's signature alone. */
export const clinicianMaySign = (state: SessionState, broken: RuleId[]): boolean =>
  state.charter.has_clinician && !isChat(state) && broken.every((rule) => CLINICAL_RULES.includes(rule));
