import type { StepDefinition, Violation } from '@warrant/contracts';
import { RuleId } from '@warrant/contracts';
import { budgetSpent } from './budget.js';
import { causesIn, end } from './ending.js';
import { checkingSteps, isSettled, stepsOfKind, type Step } from './state.js';
import type { Turn } from './turn.js';

/** Judges a draft's claims in batches, beside the check of the rules, and then assembles what is left. */
export function startValidation(turn: Turn, write: Step, batches: number): void {
  const round = stepsOfKind(turn.state, 'write').length;
  const needs = [write.step_id];
  const checks: StepDefinition[] = [
    ...Array.from({ length: batches }, (_, batch) => ({
      step_id: `judge_${round}_${batch + 1}`,
      job: { kind: 'judge_claims', batch } as const,
      needs,
    })),
    { step_id: `rules_${round}`, job: { kind: 'check_rules' }, needs },
  ];
  const assemble: StepDefinition = {
    step_id: `assemble_${round}`,
    job: { kind: 'assemble' },
    needs: [...needs, ...checks.map(({ step_id }) => step_id)],
  };
  turn.emit({ type: 'validation_started', steps: [...checks, assemble] });
}

export function concludeValidation(turn: Turn): void {
  const checks = checkingSteps(turn.state);
  if (!checks.every(isSettled)) return;

  const ruling = checks.map(({ outcome }) => outcome).find((outcome) => outcome?.kind === 'check_rules');
  if (!ruling) {
    turn.emit({ type: 'validation_result', passed: false, violations: [], not_checked: RuleId.options });
    // Out of budget, the search log is still worth having; unchecked statements are left out of it.
    if (budgetSpent(turn.state)) return;
    return end(turn, 'blocked', ['The safety rules could not be checked.', ...causesIn(checks)].join(' '));
  }

  const { violations, not_checked } = ruling;
  const critical = violations.filter(({ severity }) => severity === 'critical');
  if (critical.length === 0)
    return turn.emit({ type: 'validation_result', passed: true, violations, not_checked });
  const rules = critical.map(({ rule_id }) => rule_id).join(' and ');
  block(turn, violations, `The draft breaks ${rules}, so it was not released.`, not_checked);
}

export function block(turn: Turn, violations: Violation[], reason: string, not_checked: RuleId[] = []): void {
  turn.emit({ type: 'validation_result', passed: false, violations, not_checked });
  end(turn, 'blocked', reason);
}
