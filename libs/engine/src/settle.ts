import type { JobOf, Outcome, StepResult } from '@warrant/contracts';
import { budgetSpent } from './budget.js';
import { giveUp } from './ending.js';
import { adoptPlan, ask, startPlanning } from './milestones.js';
import { announceEnd, isUnderWay } from './narration.js';
import { numberSources } from './number-sources.js';
import { MAX_ATTEMPTS, planNeedsApproval } from './policy.js';
import { again, fallBack, missedGuidance } from './redraft.js';
import { findStep, isSettled, type SessionState, type Step } from './state.js';
import { limitReached, mustAnswer, openCycle } from './tool-loop.js';
import type { Turn } from './turn.js';
import { block, concludeValidation, deliver, startValidation } from './validation.js';
import { assessSearches, assessWorkers } from './waves.js';

type Settlement = Omit<StepResult, 'step_id' | 'attempt'>;

const WOULD_NOT_ANSWER: Outcome = {
  kind: 'failed',
  detail: 'The model went on calling tools when it had to answer.',
  retryable: true,
};

/** Records how a step's attempt ended, and takes whatever follows from that. */
export function settle(turn: Turn, before: Step, settlement: Settlement): void {
  const { ms, usage, trace, streamed, sources = [], warnings = [] } = settlement;
  const { step_id, job } = before;
  const outcome =
    settlement.outcome.kind === 'turn' && mustAnswer(turn.state, before)
      ? WOULD_NOT_ANSWER
      : settlement.outcome;
  const retrying = isWorthRetrying(turn.state, before, outcome);
  const { steps } = turn.state;

  for (const detail of warnings) turn.emit({ type: 'warning', detail });
  if (job.kind === 'tool' && sources.length > 0) {
    turn.emit({
      type: 'sources_found',
      call_id: step_id,
      tool: job.tool,
      ...numberSources(turn.state, job.tool, sources),
    });
  }
  const completed = steps.filter(isSettled).length + (retrying || outcome.kind === 'turn' ? 0 : 1);
  const progress = { step_id, outcome, retrying: retrying || undefined, ms, usage, trace, streamed };
  turn.emit({ type: 'execution_progress', ...progress, completed, total: steps.length });

  const step = findStep(turn.state, step_id) ?? before;
  const abandoned = outcome.kind === 'failed' || (outcome.kind === 'turn' && job.kind !== 'plan');
  if (step.live && abandoned) turn.emit({ type: 'text_retracted', step_id });
  if (retrying) return;
  if (outcome.kind === 'turn') return openCycle(turn, step, outcome);

  turn.emit(...announceEnd(step, outcome, isUnderWay(before)));
  if ('withheld' in outcome)
    for (const claim of outcome.withheld) turn.emit({ type: 'claim_withheld', ...claim });
  if (outcome.kind === 'blocked') return block(turn, outcome.violations, outcome.detail);
  follow(turn, step, outcome, settlement);
}

/** An instance that the coordinator sent back has one attempt. */
function isWorthRetrying(state: SessionState, { failures, reopened }: Step, outcome: Outcome): boolean {
  const mendable =
    outcome.kind === 'failed' ? outcome.retryable : outcome.kind === 'worker' && outcome.fault !== undefined;
  return mendable && reopened === 0 && failures + 1 < MAX_ATTEMPTS && !budgetSpent(state);
}

function follow(turn: Turn, step: Step, outcome: Outcome, { plans }: Settlement): void {
  const { job, step_id } = step;
  switch (job.kind) {
    case 'route':
      return outcome.kind === 'route'
        ? startPlanning(turn, outcome.mission, outcome.agent_id)
        : giveUp(turn, [step]);
    case 'plan':
      return offerPlans(turn, step, outcome, plans);
    case 'check_text':
      return closeText(turn, job, outcome);
    case 'tool':
      return assessSearches(turn, step);
    case 'review': {
      const limit = !step.shortfall && limitReached(turn.state, step);
      if (limit) turn.emit({ type: 'limit_reached', step_id, detail: `The research stopped at ${limit}.` });
      return;
    }
    case 'worker':
      return;
    case 'verify':
      return assessWorkers(turn, step, outcome.kind === 'verify' ? outcome.objections : []);
    case 'write':
      if (outcome.kind !== 'write' && fallBack(turn, [step])) return;
      if (outcome.kind === 'failed' && !budgetSpent(turn.state)) return giveUp(turn, [step]);
      if (missedGuidance(turn.state) && !budgetSpent(turn.state)) return again(turn, { kind: 'write' });
      return startValidation(turn, step, outcome.kind === 'write' ? outcome.batches : 0);
    case 'judge_claims':
    case 'check_rules':
      return concludeValidation(turn);
    case 'assemble':
      return outcome.kind === 'assemble' ? deliver(turn, outcome) : giveUp(turn, [step]);
  }
}

function offerPlans(turn: Turn, step: Step, outcome: Outcome, plans: Settlement['plans']): void {
  const best = plans?.alternatives.find(({ plan_id }) => plan_id === plans.recommended);
  if (outcome.kind !== 'plan' || !plans || !best) return giveUp(turn, [step]);

  const { alternatives, recommended, wording } = plans;
  turn.emit({ type: 'plan_generated', plan: outcome.output, mode: outcome.mode, alternatives, recommended });
  if (step.live && !wording?.reasoning) turn.emit({ type: 'text_retracted', step_id: step.step_id });
  if (wording) {
    // Judged while the plan is being read, so that it delays nothing.
    const job = {
      kind: 'check_text',
      of_step: step.step_id,
      plan: outcome.output,
      text: wording.reasoning,
    } as const;
    turn.emit({ type: 'text_check_started', steps: [{ step_id: `${step.step_id}_text`, job, needs: [] }] });
  }
  if (planNeedsApproval(turn.state, best))
    ask(turn, { checkpoint_type: 'plan_approval', plan: outcome.output });
  else adoptPlan(turn, recommended);
}

function closeText(
  turn: Turn,
  { of_step: step_id, plan, text }: JobOf<'check_text'>,
  outcome: Outcome,
): void {
  const passed = outcome.kind === 'check_text' ? outcome.passed : undefined;
  if (passed === false) turn.emit({ type: 'plan_wording_withheld', plan });
  if (text)
    turn.emit(passed ? { type: 'text_kept', step_id, content: text } : { type: 'text_retracted', step_id });
}
