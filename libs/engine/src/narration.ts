import { addUsage, NO_USAGE, type EventBody, type Job, type Outcome, type Phase } from '@warrant/contracts';
import { confidenceOf } from './confidence.js';
import { isResearch, type SessionState, type Step } from './state.js';

// Events that tell viewers who is doing what. None of them changes the state.

type Leader = 'director' | 'coordinator' | 'specialist';

/** Each level starts only the one below it, and is charged for the steps that it does itself. */
const LEADERS: Record<Leader, { level: number; parent: Leader | null; task: string; does: Job['kind'][] }> = {
  director: { level: 1, parent: null, task: 'Choose the mission and the specialist', does: ['route'] },
  coordinator: {
    level: 2,
    parent: 'director',
    task: 'Plan the mission and verify the work',
    does: ['plan', 'check_text', 'verify', 'judge_claims', 'check_rules', 'assemble'],
  },
  specialist: {
    level: 3,
    parent: 'coordinator',
    task: 'Direct the research and write',
    does: ['tool', 'review', 'write'],
  },
};

const leader = ({ route }: SessionState, name: Leader) => ({
  instance_id: name,
  parent_instance_id: LEADERS[name].parent,
  level: LEADERS[name].level,
  agent_type: name === 'specialist' ? (route?.agent_id ?? name) : name,
});

export const spawnLeader = (state: SessionState, name: Leader): EventBody => ({
  type: 'subagent_spawned',
  ...leader(state, name),
  task: LEADERS[name].task,
});

export function dismissLeaders(state: SessionState, status: string): EventBody[] {
  const spawned = { specialist: state.plan?.plan_id, coordinator: state.route, director: true };
  const results = { specialist: state.report, coordinator: state.plan?.output, director: undefined };
  return (['specialist', 'coordinator', 'director'] as const)
    .filter((name) => spawned[name])
    .map((name) => {
      const own = state.steps.filter(({ job }) => LEADERS[name].does.includes(job.kind));
      return {
        type: 'subagent_complete',
        ...leader(state, name),
        status,
        result: results[name],
        ...accountOf(own),
      };
    });
}

const accountOf = (steps: Step[]) => ({
  retries: steps.reduce((sum, step) => sum + retriesOf(step), 0),
  ms: steps.reduce((sum, { spent }) => sum + spent.ms, 0),
  usage: steps.reduce((sum, { spent }) => addUsage(sum, spent.usage), NO_USAGE),
});

/** A worker that was sent back is a new instance, which is itself one retry. */
const retriesOf = ({ attempt, cycles, reopened }: Step) =>
  reopened > 0 ? 1 : Math.max(0, attempt - cycles.length - 1);

const workerOf = ({ step_id, reopened }: Step, worker: string) => ({
  instance_id: reopened > 0 ? `${step_id}_retry_${reopened}` : step_id,
  parent_instance_id: 'specialist',
  level: 4,
  agent_type: worker,
});

const phases = (step_id: string, names: Phase[], confidence?: number): EventBody[] =>
  names.map((phase) => ({ type: 'reasoning_step', step_id, phase, confidence }));

/** A step is one seven-phase cycle, from its first task to its result. */
export const isUnderWay = ({ status, spent }: Step): boolean =>
  status === 'running' || (status === 'waiting' && spent.attempts > 0);

export function announceStart(step: Step): EventBody[] {
  if (!isResearch(step)) return [];
  const { step_id, job, attempt } = step;
  if (isUnderWay(step)) {
    return job.kind === 'worker'
      ? [{ type: 'subagent_progress', ...workerOf(step, job.worker), attempt: attempt + 1 }]
      : [];
  }
  const events = phases(step_id, ['precondition_check', 'reasoning', 'action']);
  if (job.kind === 'tool') events.push({ type: 'tool_call_started', call_id: step_id, tool: job.tool });
  if (job.kind === 'worker')
    events.push({ type: 'subagent_spawned', ...workerOf(step, job.worker), task: step_id });
  return events;
}

/** `step` is as it stands with its last attempt counted. One that was skipped before it began has no cycle to close. */
export function announceEnd(step: Step, outcome: Outcome, began: boolean): EventBody[] {
  if (!isResearch(step)) return [];
  if (!began) return step.job.kind === 'tool' ? closeStep(step, outcome) : [];
  return [
    ...closeStep(step, outcome),
    ...phases(step.step_id, ['observation', 'postcondition_verify']),
    ...phases(step.step_id, ['uncertainty_estimate', 'checkpoint'], confidenceOf([outcome])),
  ];
}

export function closeStep(step: Step, outcome: Outcome): EventBody[] {
  const { step_id: call_id, job } = step;
  if (job.kind === 'worker') {
    const status = outcome.kind !== 'worker' ? outcome.kind : outcome.fault ? 'failed' : 'complete';
    const result = outcome.kind === 'worker' ? outcome.output : undefined;
    return [
      { type: 'subagent_complete', ...workerOf(step, job.worker), status, result, ...accountOf([step]) },
    ];
  }
  if (job.kind !== 'tool') return [];
  const call = { call_id, tool: job.tool };
  if (outcome.kind === 'failed') return [{ type: 'tool_call_error', ...call, detail: outcome.detail }];
  if (outcome.kind === 'tool' && outcome.status !== 'refused') {
    return [
      {
        type: 'tool_call_complete',
        ...call,
        status: outcome.status,
        total_count: outcome.total_count,
        kept: outcome.kept,
      },
    ];
  }
  const reason = outcome.kind === 'skipped' && outcome.reason !== 'no_evidence' ? outcome.reason : 'screened';
  return [{ type: 'tool_call_refused', ...call, reason }];
}
