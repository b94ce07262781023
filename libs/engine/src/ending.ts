import { stepsBehindDraft, type Actor, type FinalStatus } from '@warrant/contracts';
import { budgetSpent, isStarved } from './budget.js';
import { fellShort } from './confidence.js';
import { closeStep, dismissLeaders, isUnderWay } from './narration.js';
import { isChat, isResearch, type SessionState, type Step } from './state.js';
import type { Turn } from './turn.js';

const CUT_OFF = { kind: 'failed', detail: 'The session ended first.', retryable: false } as const;

/** Closes every call, agent and live text that is still open, then writes the one last event. */
export function end(turn: Turn, status: FinalStatus, reason?: string, by?: Actor): void {
  const { state } = turn;
  for (const step of state.steps) {
    if (isUnderWay(step)) {
      const events = closeStep(step, CUT_OFF);
      turn.emit(
        ...events.map((event) =>
          event.type === 'subagent_complete' ? { ...event, status: 'stopped' } : event,
        ),
      );
    }
    if (step.live || (step.status === 'running' && mayStream(state, step))) {
      turn.emit({ type: 'text_retracted', step_id: step.step_id });
    }
  }
  turn.emit(...dismissLeaders(state, status), {
    type: 'session_complete',
    status,
    reason,
    usage: state.usage,
    by,
  });
}

const mayStream = (state: SessionState, { job }: Step) =>
  job.kind === 'plan' || (job.kind === 'write' && isChat(state));

/** Ends a session that has nothing to deliver, naming what failed. */
export function giveUp(turn: Turn, steps: Step[]): void {
  const spent = budgetSpent(turn.state);
  const detail = [spent, ...causesIn(steps)].filter(Boolean).join(' ');
  turn.emit({ type: 'error', detail });
  end(turn, spent !== undefined || steps.some(({ shortfall }) => shortfall) ? 'partial' : 'failed', detail);
}

/** One sentence for each distinct way in which these steps fell short. */
export function causesIn(steps: Step[]): string[] {
  return [
    ...new Set(
      steps.flatMap((step) => [step.shortfall?.detail, causeOf(step)].flatMap((cause) => cause ?? [])),
    ),
  ];
}

function causeOf({ step_id, job, outcome }: Step): string | undefined {
  if (!outcome || !fellShort(outcome)) return undefined;
  const name = job.kind === 'tool' ? job.tool : step_id;
  if (outcome.kind === 'failed')
    return job.kind === 'tool' || outcome.retryable ? `${name}: ${outcome.detail}` : outcome.detail;
  if (outcome.kind === 'tool') return `${name} was ${outcome.status.replace('_', ' ')}.`;
  return outcome.kind === 'skipped' && outcome.reason === 'rejected'
    ? `A reviewer declined ${name}.`
    : undefined;
}

/** Why the report is partial; nothing when it is complete. */
export function shortfall(state: SessionState): string | undefined {
  const counted = [
    ...state.steps.filter(
      (step) => (isResearch(step) && step.job.kind !== 'write') || step.job.kind === 'verify',
    ),
    ...stepsBehindDraft(state.steps),
  ];
  // A chat that was made to answer has still answered.
  const steps = isChat(state) ? counted.map((step) => ({ ...step, shortfall: undefined })) : counted;
  const spent = budgetSpent(state) ?? (steps.some(isStarved) && 'The budget did not cover every step.');
  return [spent, ...causesIn(steps)].filter(Boolean).join(' ') || undefined;
}
