import type { Autonomy, CheckpointType, PlanOutline, StepDefinition } from '@warrant/contracts';
import type { SessionState } from './state.js';

export const CONFIDENCE_THRESHOLD: Record<Autonomy, number> = { strict: 0.8, balanced: 0.7, permissive: 0.6 };

export const MAX_ATTEMPTS = 3;
export const MAX_REVISIONS = 3;

export const planNeedsApproval = (autonomy: Autonomy, plan: PlanOutline): boolean =>
  autonomy !== 'permissive' || plan.steps.some(({ job }) => job.kind === 'tool' && job.risk === 'high');

/** The approval that a step of an approved plan needs before it starts, if any. */
export function gateOf(
  autonomy: Autonomy,
  { job }: StepDefinition,
): Extract<CheckpointType, 'tool_approval' | 'subagent_approval'> | undefined {
  if (autonomy !== 'strict') return undefined;
  if (job.kind === 'tool' && job.outside) return 'tool_approval';
  return job.kind === 'worker' ? 'subagent_approval' : undefined;
}

export function reportNeedsReview({ charter, plan, validation, withheld }: SessionState): boolean {
  const spotless = validation?.violations.length === 0 && validation.not_checked.length === 0;
  return charter.autonomy !== 'permissive' || plan?.mode !== 'model' || !spotless || withheld.length > 0;
}
