import type { SettledStep, Task } from '@warrant/contracts';
import { budgetSpent } from './budget.js';
import { shortfall } from './ending.js';
import type { SessionState, Step } from './state.js';

/** Assembling calls nobody and must run even on a spent budget, so it has a limit of its own. */
const ASSEMBLY_LIMIT_MS = 300_000;

/** The tasks that are out. They follow from the state alone, so a lost one can be sent again. */
export function openTasks(state: SessionState): Task[] {
  if (state.ending) return [];
  const settled = state.steps.flatMap(({ step_id, job, needs, outcome, settled_at }): SettledStep[] =>
    outcome && settled_at ? [{ step_id, job, needs, outcome, settled_at }] : [],
  );
  return state.steps.filter(({ status }) => status === 'running').map((step) => taskOf(state, step, settled));
}

function taskOf(state: SessionState, step: Step, settled: SettledStep[]): Task {
  const { session_id, charter, plan, validation, withheld } = state;
  const { step_id, job, needs, attempt, last_failure, started_after_ms = 0 } = step;
  const task: Task = {
    session_id,
    step_id,
    job,
    needs,
    attempt,
    last_failure,
    time_limit_ms: Math.ceil(charter.budget.max_seconds * 1000 - started_after_ms),
    mission: charter.mission,
    agent_id: charter.agent_id,
    brief: charter.brief,
    plan: plan && { output: plan.output, mode: plan.mode, plan_id: plan.plan_id },
    sources: job.kind === 'tool' ? [] : state.sources,
    settled: job.kind === 'tool' ? [] : settled,
  };
  if (job.kind !== 'assemble' || !validation) return task;

  const status = shortfall(state) === undefined ? 'complete' : 'partial';
  return {
    ...task,
    time_limit_ms: ASSEMBLY_LIMIT_MS,
    verdict: { ...validation, withheld, status, budget_spent: budgetSpent(state) },
  };
}
