import type { FinalStatus } from '@warrant/contracts';
import { budgetSpent } from './budget.js';
import { fellShort } from './confidence.js';
import { COORDINATOR, endOfCall, specialistOf, workerOf } from './narration.js';
import { checkingSteps, isResearch, isSettled, type SessionState, type Step } from './state.js';
import type { Turn } from './turn.js';

/** Closes every call and agent that is still open, then writes the one last event. */
export function end(turn: Turn, status: FinalStatus, reason?: string): void {
  const { state } = turn;
  for (const { step_id, job } of state.steps.filter((step) => step.attempt > 0 && !isSettled(step))) {
    if (job.kind === 'worker')
      turn.emit({ type: 'subagent_complete', ...workerOf(step_id, job.worker), status });
    if (job.kind === 'tool') {
      const outcome = { kind: 'failed', detail: 'The session ended first.', retryable: false } as const;
      turn.emit(endOfCall({ call_id: step_id, tool: job.tool }, outcome));
    }
  }
  if (state.plan?.plan_id) turn.emit({ type: 'subagent_complete', ...specialistOf(state), status });
  turn.emit(
    { type: 'subagent_complete', ...COORDINATOR, status },
    { type: 'session_complete', status, reason, usage: state.usage },
  );
}

/** Ends a session that has nothing to deliver, naming what failed. */
export function giveUp(turn: Turn, steps: Step[]): void {
  const spent = budgetSpent(turn.state);
  const detail = [spent, ...causesIn(steps)].filter(Boolean).join(' ');
  turn.emit({ type: 'error', detail });
  end(turn, spent ? 'partial' : 'failed', detail);
}

/** One sentence for each distinct way in which these steps fell short. */
export function causesIn(steps: Step[]): string[] {
  const causes = steps.flatMap(({ step_id, job, outcome }) => {
    if (!outcome || !fellShort(outcome)) return [];
    const name = job.kind === 'tool' ? job.tool : step_id;
    if (outcome.kind === 'failed')
      return [job.kind === 'tool' ? `${name}: ${outcome.detail}` : outcome.detail];
    if (outcome.kind === 'tool') return [`${name} was ${outcome.status.replace('_', ' ')}.`];
    return outcome.kind === 'skipped' && outcome.reason === 'rejected'
      ? [`A reviewer declined ${name}.`]
      : [];
  });
  return [...new Set(causes)];
}

/** Why the report is partial; nothing when it is complete. */
export function shortfall(state: SessionState): string | undefined {
  const steps = [...state.steps.filter(isResearch), ...checkingSteps(state)];
  const spent = budgetSpent(state);
  if (!spent && !steps.some(({ outcome }) => outcome && fellShort(outcome))) return undefined;
  return [spent, ...causesIn(steps)].filter(Boolean).join(' ');
}
