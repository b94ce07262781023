import type { StepResult } from '@warrant/contracts';
import { budgetSpent } from './budget.js';
import { confidenceOf } from './confidence.js';
import { causesIn, giveUp } from './ending.js';
import { adoptPlan, ask, release } from './milestones.js';
import { announceEnd } from './narration.js';
import { numberSources } from './number-sources.js';
import { CONFIDENCE_THRESHOLD, MAX_ATTEMPTS, planNeedsApproval, reportNeedsReview } from './policy.js';
import { isResearch, isSettled, stepsOfKind, type Step } from './state.js';
import type { Turn } from './turn.js';
import { block, concludeValidation, startValidation } from './validation.js';

type Settlement = Omit<StepResult, 'step_id' | 'attempt'>;

/** Records how a step's attempt ended, and takes whatever follows from that. */
export function settle(turn: Turn, step: Step, settlement: Settlement): void {
  const { outcome, ms, usage, trace, sources = [], warnings = [] } = settlement;
  const { step_id, job } = step;
  const retrying = outcome.kind === 'failed' && outcome.retryable && step.attempt < MAX_ATTEMPTS;
  const { steps } = turn.state;

  for (const detail of warnings) turn.emit({ type: 'warning', detail });
  if (job.kind === 'tool') {
    const numbered = numberSources(turn.state, job.tool, sources);
    if (numbered.length > 0)
      turn.emit({ type: 'sources_found', call_id: step_id, tool: job.tool, sources: numbered });
  }
  turn.emit({
    type: 'execution_progress',
    step_id,
    outcome,
    retrying: retrying || undefined,
    ms,
    usage,
    trace,
    completed: steps.filter(isSettled).length + (retrying ? 0 : 1),
    total: steps.length,
  });
  if (retrying) return;

  turn.emit(...announceEnd(step, outcome));
  if ('withheld' in outcome)
    for (const claim of outcome.withheld) turn.emit({ type: 'claim_withheld', ...claim });
  if (outcome.kind === 'blocked') return block(turn, outcome.violations, outcome.detail);
  follow(turn, { ...step, outcome }, settlement);
}

function follow(turn: Turn, step: Step, { outcome, plans }: Settlement): void {
  switch (step.job.kind) {
    case 'plan': {
      const recommended = plans?.alternatives.find(({ plan_id }) => plan_id === plans.recommended);
      if (outcome.kind !== 'plan' || !plans || !recommended) return giveUp(turn, [step]);
      turn.emit({ type: 'plan_generated', plan: outcome.output, mode: outcome.mode, ...plans });
      return planNeedsApproval(turn.state.charter.autonomy, recommended)
        ? ask(turn, { checkpoint_type: 'plan_approval', plan: outcome.output })
        : adoptPlan(turn, recommended.plan_id);
    }
    case 'tool':
    case 'worker':
      return assessWave(turn, step);
    case 'write':
      if (outcome.kind === 'failed' && !budgetSpent(turn.state)) return giveUp(turn, [step]);
      return startValidation(turn, step, outcome.kind === 'write' ? outcome.batches : 0);
    case 'judge_claims':
    case 'check_rules':
      return concludeValidation(turn);
    case 'assemble':
      if (outcome.kind !== 'assemble') return giveUp(turn, [step]);
      return reportNeedsReview(turn.state)
        ? ask(turn, { checkpoint_type: 'final_review', report: outcome.output })
        : release(turn, outcome.output);
  }
}

function assessWave(turn: Turn, { wave, job }: Step): void {
  const { state } = turn;
  const peers = stepsOfKind(state, job.kind);
  const failed = peers.filter(({ outcome }) => outcome?.kind === 'failed');
  if (peers.every(isSettled) && failed.length > 0) {
    // With a failed search and no source, "nothing was found" would be a guess.
    const hopeless =
      job.kind === 'tool'
        ? state.sources.length === 0
        : failed.length === peers.length && !budgetSpent(state);
    if (hopeless) return giveUp(turn, failed);
  }

  const steps = state.steps.filter((step) => step.wave === wave && isResearch(step));
  if (wave === undefined || !steps.every(isSettled)) return;
  const confidence = confidenceOf(steps.flatMap(({ outcome }) => outcome ?? []));
  turn.emit(
    { type: 'checkpoint_saved', wave, confidence },
    {
      type: 'memory_updated',
      memory: job.kind === 'tool' ? ['working', 'semantic', 'episodic'] : ['working', 'episodic'],
    },
  );

  const threshold = CONFIDENCE_THRESHOLD[state.charter.autonomy];
  if (confidence < threshold && !budgetSpent(state)) {
    ask(turn, { checkpoint_type: 'critical_decision', confidence, threshold, causes: causesIn(steps) });
  }
}
