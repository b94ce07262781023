import type { EventBody, Outcome, Phase } from '@warrant/contracts';
import { confidenceOf } from './confidence.js';
import { isResearch, type SessionState, type Step } from './state.js';

export const COORDINATOR = {
  instance_id: 'coordinator',
  parent_instance_id: null,
  level: 2,
  agent_type: 'coordinator',
};

export const specialistOf = ({ charter }: SessionState) => ({
  instance_id: 'specialist',
  parent_instance_id: COORDINATOR.instance_id,
  level: 3,
  agent_type: charter.agent_id,
});

export const workerOf = (step_id: string, worker: string) => ({
  instance_id: step_id,
  parent_instance_id: 'specialist',
  level: 4,
  agent_type: worker,
});

const phases = (step_id: string, names: Phase[], confidence?: number): EventBody[] =>
  names.map((phase) => ({ type: 'reasoning_step', step_id, phase, confidence }));

/** What viewers are told when a step first starts: the opening phases of its cycle, and who does it. */
export function announceStart(step: Step): EventBody[] {
  if (!isResearch(step)) return [];
  const { step_id, job } = step;
  const events = phases(step_id, ['precondition_check', 'reasoning', 'action']);
  if (job.kind === 'tool') events.push({ type: 'tool_call_started', call_id: step_id, tool: job.tool });
  if (job.kind === 'worker') events.push({ type: 'subagent_spawned', ...workerOf(step_id, job.worker) });
  return events;
}

export function announceEnd(step: Step, outcome: Outcome): EventBody[] {
  if (!isResearch(step) || step.attempt === 0) return [];
  const { step_id, job } = step;
  const events: EventBody[] = [];
  if (job.kind === 'tool') events.push(endOfCall({ call_id: step_id, tool: job.tool }, outcome));
  if (job.kind === 'worker') {
    const status = outcome.kind === 'worker' ? 'complete' : outcome.kind;
    events.push({ type: 'subagent_complete', ...workerOf(step_id, job.worker), status });
  }
  return [
    ...events,
    ...phases(step_id, ['observation', 'postcondition_verify']),
    ...phases(step_id, ['uncertainty_estimate', 'checkpoint'], confidenceOf([outcome])),
  ];
}

export function endOfCall(call: { call_id: string; tool: string }, outcome: Outcome): EventBody {
  if (outcome.kind === 'failed') return { type: 'tool_call_error', ...call, detail: outcome.detail };
  if (outcome.kind !== 'tool' || outcome.status === 'refused') return { type: 'tool_call_refused', ...call };
  const { status, total_count, kept } = outcome;
  return { type: 'tool_call_complete', ...call, status, total_count, kept };
}
