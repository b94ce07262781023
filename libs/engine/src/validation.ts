import { RuleId, type JobOf, type OutcomeOf, type StepDefinition, type Violation } from '@warrant/contracts';
import { budgetSpent, isStarved } from './budget.js';
import { causesIn, end, shortfall } from './ending.js';
import { ask, release } from './milestones.js';
import { clinicianMaySign, criticalOf, reportNeedsReview } from './policy.js';
import { again, fallBack, missedGuidance } from './redraft.js';
import { checkingSteps, isSettled, stepsOfKind, type SessionState, type Step } from './state.js';
import type { Turn } from './turn.js';

/** Judges a draft's claims in batches, beside the check of the rules. */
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
  turn.emit({ type: 'validation_started', steps: checks });
}

export function concludeValidation(turn: Turn): void {
  const checks = checkingSteps(turn.state);
  if (!checks.every(isSettled)) return;

  const ruling = rulingOf(turn.state);
  if ((!ruling || checks.some(isStarved)) && fallBack(turn, checks)) return;
  if (!ruling) {
    turn.emit({ type: 'validation_result', passed: false, violations: [], not_checked: RuleId.options });
    // Out of budget, the search log is still worth having; unchecked statements are left out of it.
    if (budgetSpent(turn.state)) return assemble(turn);
    return end(turn, 'blocked', ['The safety rules could not be checked.', ...causesIn(checks)].join(' '));
  }

  const { violations, not_checked, findings } = ruling;
  const broken = criticalOf(violations);
  turn.emit({ type: 'validation_result', passed: broken.length === 0, violations, not_checked });
  if (broken.length === 0) return assemble(turn);

  // A repair is tried once for each draft, and never on a reviewer's own words.
  const write = stepsOfKind(turn.state, 'write').at(-1);
  const isFirstTry = write?.job.kind === 'write' && !write.job.repair && !write.job.amend;
  if (isFirstTry && findings && !budgetSpent(turn.state))
    return again(turn, { kind: 'write', repair: findings });
  if (clinicianMaySign(turn.state, broken)) return assemble(turn);
  end(turn, 'blocked', `The draft breaks ${broken.join(' and ')}, so it was not released.`);
}

/** An earlier decision goes along, and holds if the options have stayed the same. */
export function assemble(turn: Turn, chosen?: JobOf<'assemble'>['chosen']): void {
  const checks = checkingSteps(turn.state);
  const last = stepsOfKind(turn.state, 'assemble').at(-1)?.job;
  const step = {
    step_id: `assemble_${stepsOfKind(turn.state, 'write').length}${chosen ? '_decided' : ''}`,
    job: {
      kind: 'assemble',
      chosen: chosen ?? (last?.kind === 'assemble' ? last.chosen : undefined),
    } as const,
    needs: [...(checks[0]?.needs ?? []), ...checks.map(({ step_id }) => step_id)],
  };
  turn.emit({ type: 'assembly_started', steps: [step] });
}

const INCOMPLETE = 'The report lacks part of what the mission must deliver. Its gaps say what.';

/** Puts an assembled report to a person, or releases it where the policy lets it go unseen. */
export function deliver(turn: Turn, { output: report, choice, incomplete }: OutcomeOf<'assemble'>): void {
  const { state } = turn;
  if (missedGuidance(state) && !budgetSpent(state)) return again(turn, { kind: 'write' });
  const ruling = rulingOf(state);
  const clinician_only = criticalOf(ruling?.violations ?? []).length > 0 || undefined;
  if (choice) {
    return ask(turn, {
      checkpoint_type: 'critical_decision',
      concern: 'The report recommends one of several options.',
      causes: [],
      choice: { ...choice, report, clinician_only },
    });
  }
  const lack = shortfall(state) ?? (incomplete ? INCOMPLETE : undefined);
  if (!reportNeedsReview(state, turn.alwaysReview)) return release(turn, report, lack);
  ask(turn, {
    checkpoint_type: 'final_review',
    report,
    findings: ruling?.findings,
    clinician_only,
    shortfall: lack,
  });
}

const rulingOf = (state: SessionState) =>
  checkingSteps(state)
    .map(({ outcome }) => outcome)
    .find((outcome) => outcome?.kind === 'check_rules');

/** For a goal that may not be pursued at all. */
export function block(turn: Turn, violations: Violation[], reason: string): void {
  turn.emit({ type: 'validation_result', passed: false, violations, not_checked: [] });
  end(turn, 'blocked', reason);
}
