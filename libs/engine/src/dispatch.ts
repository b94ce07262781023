import type { OutcomeOf } from '@warrant/contracts';
import { budgetSpent } from './budget.js';
import { ask } from './milestones.js';
import { announceStart } from './narration.js';
import { gateOf } from './policy.js';
import { settle } from './settle.js';
import { isSettled, type SessionState, type Step } from './state.js';
import type { Turn } from './turn.js';

/** Starts every step that may start. This is the only place that starts one, so no gate can be passed by. */
export function dispatch(turn: Turn, hasSlot: boolean): void {
  skipPointlessSteps(turn);
  askForGatedSteps(turn);

  const { state } = turn;
  const ready = readySteps(state);
  if (ready.length === 0) return;
  if (!hasSlot && !state.steps.some(({ status }) => status === 'running')) {
    return turn.emit({ type: 'session_queued' });
  }
  for (const step of ready) {
    const { step_id, attempt, wave = state.waves + 1 } = step;
    turn.emit({ type: 'step_started', step_id, attempt: attempt + 1, wave });
    if (attempt === 0) turn.emit(...announceStart(step));
  }
}

function readySteps(state: SessionState): Step[] {
  const halted = state.approvals.some(({ expired, subject }) => expired === true || !('step_ids' in subject));
  if (state.ending || state.queued || halted) return [];

  const held = new Set(
    state.approvals.flatMap(({ subject }) => ('step_ids' in subject ? subject.step_ids : [])),
  );
  const settled = new Set(state.steps.filter(isSettled).map(({ step_id }) => step_id));
  return state.steps.filter(
    ({ step_id, status, needs }) =>
      status === 'waiting' && !held.has(step_id) && needs.every((id) => settled.has(id)),
  );
}

function whySkip(state: SessionState, { job }: Step): OutcomeOf<'skipped'>['reason'] | undefined {
  if (job.kind === 'assemble') return undefined;
  if (budgetSpent(state)) return 'budget_spent';
  return job.kind === 'worker' && state.sources.length === 0 ? 'no_evidence' : undefined;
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
    const step_ids = readySteps(turn.state)
      .filter((step) => !step.cleared && gateOf(charter.autonomy, step) === checkpoint_type)
      .map(({ step_id }) => step_id);
    if (step_ids.length > 0)
      ask(turn, { checkpoint_type, plan: plan.output, plan_id: plan.plan_id, step_ids });
  }
}
