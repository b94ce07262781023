import { addUsage, NO_USAGE, type EventOf, type SessionEvent, type StepDefinition } from '@warrant/contracts';
import { findStep, stepsOfKind, type SessionState, type Step } from './state.js';

const NOTHING_SPENT = { attempts: 0, usage: NO_USAGE, ms: 0 };

/** A step that is there already, as a fork's finished ones are, stays as it is. */
export const withSteps = (steps: Step[], added: StepDefinition[]): Step[] => [
  ...steps,
  ...added
    .filter(({ step_id }) => steps.every((step) => step.step_id !== step_id))
    .map((step): Step => {
      return {
        ...step,
        status: 'waiting',
        attempt: 0,
        failures: 0,
        reopened: 0,
        cycles: [],
        iteration: 0,
        spent: NOTHING_SPENT,
      };
    }),
];

export const changeSteps = (
  steps: Step[],
  ids: (string | undefined)[],
  change: (step: Step) => Partial<Step>,
): Step[] => steps.map((step) => (ids.includes(step.step_id) ? { ...step, ...change(step) } : step));

/** The part of `evolve` that follows steps through their lives. */
export function stepChangeFrom(event: SessionEvent, state: SessionState): Partial<SessionState> | undefined {
  const change = (step_id: string | undefined, changes: Partial<Step>) =>
    changeSteps(state.steps, [step_id], () => changes);
  switch (event.type) {
    case 'routing_started':
    case 'text_check_started':
    case 'validation_started':
    case 'assembly_started':
      return { steps: withSteps(state.steps, event.steps) };
    case 'step_started': {
      const { step_id, attempt, wave, iteration, allowance } = event;
      return {
        steps: change(step_id, {
          status: 'running',
          attempt,
          wave,
          iteration,
          allowance,
          guided: state.guidance.length,
          started_after_ms: state.worked_ms,
        }),
        waves: Math.max(state.waves, wave),
      };
    }
    case 'execution_progress':
      return finishAttempt(state, event);
    case 'sources_found': {
      const sources = new Map(
        [...state.sources, ...event.sources].map((source) => [source.source_id, source]),
      );
      return {
        sources: [...sources.values()],
        steps: change(event.call_id, { source_ids: event.source_ids }),
      };
    }
    case 'cycle_started': {
      const awaited = event.cycle.calls.flatMap((call) => ('step_id' in call ? call.step_id : []));
      const steps = changeSteps(state.steps, [event.step_id], ({ cycles, needs }) => ({
        cycles: [...cycles, { ...event.cycle, sources_before: state.sources.length }],
        needs: [...new Set([...needs, ...awaited])],
      }));
      return { steps: withSteps(steps, event.steps) };
    }
    case 'divergence_detected':
      return {
        divergences: [...state.divergences, event.kind],
        steps: change(event.step_id, { shortfall: { reason: 'divergence', detail: event.detail } }),
      };
    case 'limit_reached':
      return {
        steps: change(event.step_id, { shortfall: { reason: 'budget_spent', detail: event.detail } }),
      };
    case 'verification_failed':
      return {
        steps: event.retrying
          ? reopen(state, event)
          : change(event.step_id, { shortfall: { reason: 'step_failed', detail: event.detail } }),
      };
    case 'text_kept':
    case 'text_retracted':
      return { steps: change(event.step_id, { live: false }) };
    default:
      // The rest tell viewers what other events mean, and change nothing.
      return undefined;
  }
}

function finishAttempt(state: SessionState, event: EventOf<'execution_progress'>): Partial<SessionState> {
  const { step_id, outcome, retrying, ms, usage = NO_USAGE, streamed, at } = event;
  const fault =
    outcome.kind === 'failed' ? outcome.detail : outcome.kind === 'worker' ? outcome.fault : undefined;
  const done = !retrying && outcome.kind !== 'turn';
  return {
    steps: changeSteps(state.steps, [step_id], ({ failures, spent, live }) => ({
      ...(done ? { status: 'settled', outcome, settled_at: at } : { status: 'waiting' }),
      failures: failures + (fault === undefined ? 0 : 1),
      last_failure: fault,
      allowance: undefined,
      spent: { attempts: spent.attempts + 1, usage: addUsage(spent.usage, usage), ms: spent.ms + ms },
      live: streamed ?? live,
    })),
    worked_ms: Math.max(state.worked_ms, (findStep(state, step_id)?.started_after_ms ?? 0) + ms),
    usage: addUsage(state.usage, usage),
  };
}

/** The worker goes again, told what was wrong, and so does the check that waits for it. */
function reopen(state: SessionState, { step_id, detail }: EventOf<'verification_failed'>): Step[] {
  const checks = stepsOfKind(state, 'verify').filter(({ needs }) => needs.includes(step_id));
  const waiting = changeSteps(state.steps, [step_id, ...checks.map((check) => check.step_id)], () => ({
    status: 'waiting',
    outcome: undefined,
    settled_at: undefined,
  }));
  return changeSteps(waiting, [step_id], ({ reopened }) => ({
    reopened: reopened + 1,
    last_failure: detail,
    spent: NOTHING_SPENT,
  }));
}
