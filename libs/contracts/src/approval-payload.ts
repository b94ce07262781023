import type { RuleFinding } from './rules.js';
import type { Report } from './report.js';
import type { ApprovalView } from './api.js';
import type { PlanStep, Plans } from './plan.js';

export const CRITICAL_OPTIONS = [
  { option_id: 'continue', description: 'Go on with what there is. The report will name what is missing.' },
  { option_id: 'stop', description: 'End the session without a report.' },
] as const;

export interface CriticalQuestion {
  question: string;
  causes: string[];
  options: readonly { option_id: string; description: string }[];
  recommended: string;
  /** For a choice among a mission's options: the checked draft that sets them out. */
  report?: Report;
}

/** What a person needs in order to decide. */
export type ApprovalPayload =
  | { checkpoint_type: 'plan_approval'; payload: Plans }
  | { checkpoint_type: 'tool_approval' | 'subagent_approval'; payload: { steps: PlanStep[] } }
  | { checkpoint_type: 'critical_decision'; payload: CriticalQuestion }
  | {
      checkpoint_type: 'final_review';
      payload: {
        report: Report;
        sha256: string;
        violations: RuleFinding[];
        clinician_only: boolean;
        notice?: string;
      };
    };

/** The payload is null for a caller who may not decide it: an unsigned draft is not theirs to read. */
export type ApprovalDetail = ApprovalView & (ApprovalPayload | { payload: null });
