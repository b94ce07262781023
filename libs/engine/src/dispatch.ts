import type { OutcomeOf } from '@warrant/contracts';
import { allowanceFor, budgetSpent } from './budget.js';
import { ask } from './milestones.js';
import { announceStart } from './narration.js';
import { gateOf } from './policy.js';
import { settle } from './settle.js';
import { findStep, isFree, isSettled, type SessionState, type Step } from './state.js';
import type { Turn } from './turn.js';

/** Starts every step that may start. This is the only place that starts one, so no gate can be passed by. */
export function dispatch(turn: Turn, hasSlot: boolean): void {
  skipPointlessSteps(turn);
  askForGatedSteps(turn);

  const { state } = turn;
  const ready = readySteps(state);
  if (ready.length === 0) return;
  const atWork = state.steps.some(({ status, job }) => status === 'running' && job.kind !== 'check_text');
  if (!hasSlot && !atWork) return turn.emit({ type: 'session_queued' });

  for (const step of ready) {
    const { step_id, attempt, wave = state.waves + 1 } = step;
    const [iteration, allowance] = [iterationOf(state, step), allowanceFor(state, step)];
    turn.emit(
      { type: 'step_started', step_id, attempt: attempt + 1, wave, iteration, allowance },
      ...announceStart(step),
    );
  }
}

function iterationOf(state: SessionState, step: Step): number {
  const before = [...step.needs, step.caller].map((id) => findStep(state, id)?.iteration ?? 0);
  const opensWave = step.attempt === 0 && (step.job.kind === 'tool' || step.job.kind === 'worker');
  return Math.max(step.iteration, ...before) + (opensWave ? 1 : 0);
}

function readySteps(state: SessionState): Step[] {
  if (state.ending || state.queued) return [];
  const halted = state.approvals.some(({ expired, subject }) => expired === true || !('steps' in subject));
  const held = new Set(
    state.approvals.flatMap(({ subject }) =>
      'steps' in subject ? subject.steps.map(({ step_id }) => step_id) : [],
    ),
  );
  const settled = new Set(state.steps.filter(isSettled).map(({ step_id }) => step_id));
  return state.steps.filter(
    ({ step_id, job, status, needs }) =>
      status === 'waiting' &&
      (!halted || job.kind === 'check_text') &&
      !held.has(step_id) &&
      needs.every((id) => settled.has(id)),
  );
}

function whySkip(state: SessionState, step: Step): OutcomeOf<'skipped'>['reason'] | undefined {
  if (isFree(step)) return undefined;
  if (budgetSpent(state)) return 'budget_spent';
  return step.job.kind === 'worker' && state.sources.length === 0 ? 'no_evidence' : undefined;
}

function skipPointlessSteps(turn: Turn): void {
  for (;;) {
    const step = readySteps(turn.state).find((ready) => whySkip(turn.state, ready));
    const reason = step && whySkip(turn.state, step);
    if (!reason) return;
    settle(turn, step, { outcome: { kind: 'skipped', reason }, ms: 0 });
  }
}

function askForGatedSteps(turn: Turn): void {
  const { charter, plan } = turn.state;
  if (!plan?.plan_id) return;
  for (const checkpoint_type of ['tool_approval', 'subagent_approval'] as const) {
    const steps = readySteps(turn.state)
      .filter((step) => !step.cleared && gateOf(charter.autonomy, step) === checkpoint_type)
      .map(({ step_id, job, needs, caller }) => ({ step_id, job, needs, caller }));
    if (steps.length > 0) ask(turn, { checkpoint_type, plan: plan.output, plan_id: plan.plan_id, steps });
  }
}
