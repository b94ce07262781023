import { taskId, type SettledStep, type Task } from '@warrant/contracts';
import { budgetSpent } from './budget.js';
import { shortfall } from './ending.js';
import { isFree, settledSteps, type SessionState, type Step } from './state.js';
import { mustAnswer } from './tool-loop.js';

const FREE_STEP_LIMIT_MS = 300_000;

const stepsOut = ({ ending, steps }: SessionState): Step[] =>
  ending ? [] : steps.filter(({ status }) => status === 'running');

export const openTaskIds = (state: SessionState): string[] =>
  stepsOut(state).map((step) => taskId(state.session_id, step));

/** The tasks that are out. They follow from the state alone, so a lost one can be sent again. */
export function openTasks(state: SessionState): Task[] {
  const settled = settledSteps(state);
  return stepsOut(state).map((step) => taskOf(state, step, settled));
}

function taskOf(state: SessionState, step: Step, settled: SettledStep[]): Task {
  const { session_id, charter, plan, validation, withheld } = state;
  const { step_id, job, needs, attempt, last_failure, allowance, cycles, started_after_ms = 0 } = step;
  const { mission, agent_id } = state.route ?? charter;
  const task: Task = {
    ...{ session_id, step_id, job, needs, attempt, last_failure, allowance, cycles, mission, agent_id },
    time_limit_ms: isFree(step)
      ? FREE_STEP_LIMIT_MS
      : Math.ceil(charter.budget.max_seconds * 1000 - started_after_ms),
    must_answer: mustAnswer(state, step),
    calls_a_phase: charter.calls_a_phase,
    guidance: state.guidance,
    remarks: [
      ...state.guidance,
      ...state.steps.flatMap((one) => ('feedback' in one.job && one.job.feedback) || []),
    ],
    started_by: charter.started_by,
    brief: charter.brief,
    plan: plan && { output: plan.output, mode: plan.mode, plan_id: plan.plan_id },
    sources: job.kind === 'tool' ? [] : state.sources,
    settled: job.kind === 'tool' ? [] : settled,
  };
  if (job.kind !== 'assemble' || !validation) return task;

  const status = shortfall(state) === undefined ? 'complete' : 'partial';
  return { ...task, verdict: { ...validation, withheld, status, budget_spent: budgetSpent(state) } };
}
