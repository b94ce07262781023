import type { JobOf, SettledStep, StepDefinition } from '@warrant/contracts';
import { fellShort } from './confidence.js';
import { isResearch, settledSteps, stepsOfKind, type SessionState } from './state.js';
import type { Turn } from './turn.js';

/**
 * Carries over the work that a parent had finished. No approval comes with it: what is left of the
 * plan is put to a person afresh. Returns the plan to go on with, if the parent had one.
 */
export function inherit(turn: Turn, parent: SessionState): JobOf<'plan'>['inherit'] {
  const { plan, sources, session_id, seq } = parent;
  const new_goal = parent.charter.brief !== turn.state.charter.brief;
  turn.emit({
    type: 'session_forked',
    parent_session_id: session_id,
    at_seq: seq,
    steps: reusable(parent, new_goal),
    sources,
    guidance: new_goal ? [] : parent.guidance,
  });
  return plan?.plan_id ? { plan: plan.output, plan_id: plan.plan_id, new_goal } : undefined;
}

/** Searches hold for any goal. A model's reading holds only for the same goal, and on the same evidence. */
function reusable(parent: SessionState, newGoal: boolean): SettledStep[] {
  const calls = new Set(parent.steps.flatMap(({ step_id, caller }) => (caller ? step_id : [])));
  const kept = new Map<string, SettledStep>();
  for (const step of settledSteps(parent)) {
    const { step_id, job, outcome, shortfall, caller } = step;
    const needs = step.needs.filter((id) => !calls.has(id));
    const isSound =
      outcome.kind === job.kind &&
      !fellShort(outcome) &&
      !shortfall &&
      !('fault' in outcome && outcome.fault);
    const holds =
      job.kind === 'tool' ||
      (!newGoal && ['review', 'worker'].includes(job.kind) && needs.every((id) => kept.has(id)));
    if (!isSound || !holds) continue;
    // A call whose caller runs again gives up its name, and is shown to the workers as a follow-up search is.
    const orphan = caller &&
      !kept.has(caller) && { step_id: `inherited_${parent.seq}_${kept.size + 1}`, caller: 'review' };
    kept.set(step_id, { ...step, needs, ...orphan });
  }
  return [...kept.values()];
}

/** When a fork's plan was edited or made anew, only the searches that it still asks for are reused. */
export function dropSuperseded(turn: Turn, planned: StepDefinition[]): void {
  const { state } = turn;
  if (!state.plan?.edited && stepsOfKind(state, 'plan').length === 1) return;
  const isAskedFor = ({ step_id, job }: StepDefinition) =>
    job.kind === 'tool' &&
    planned.some(
      (step) => step.step_id === step_id && step.job.kind === 'tool' && step.job.signature === job.signature,
    );
  const inherited = state.steps.filter(isResearch);
  const stillFound = new Set(inherited.filter(isAskedFor).flatMap(({ source_ids = [] }) => source_ids));
  const step_ids = inherited.filter((step) => !isAskedFor(step)).map(({ step_id }) => step_id);
  const source_ids = state.sources.map(({ source_id }) => source_id).filter((id) => !stillFound.has(id));
  if (step_ids.length + source_ids.length > 0)
    turn.emit({ type: 'inheritance_dropped', step_ids, source_ids });
}
