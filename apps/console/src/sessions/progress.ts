import {
  addUsage,
  NO_USAGE,
  type EventOf,
  type Outcome,
  type Phase,
  type StepDefinition,
  type StreamedEvent,
  type Usage,
} from '@warrant/contracts';
import { counted, nameOf } from '../parts/words.js';

export interface StepProgress extends StepDefinition {
  state: 'waiting' | 'running' | 'done' | 'failed' | 'skipped';
  query?: string;
  phase?: Phase;
  /** What came of it, in a few words. */
  result?: string;
  source_ids?: string[];
}

export type Agent = Omit<EventOf<'subagent_spawned'>, 'type'> &
  Partial<Pick<EventOf<'subagent_complete'>, 'status' | 'ms' | 'usage'>>;

export interface Progress {
  steps: Map<string, StepProgress>;
  agents: Map<string, Agent>;
  sources: Set<string>;
  checkpoints: EventOf<'checkpoint_saved'>[];
  usage: Usage;
}

type PlannedStep = StepDefinition & { query?: string };

/** Where a session stands, from its events alone, so that a reload shows the same. */
export function progressOf(events: StreamedEvent[]): Progress {
  const progress: Progress = {
    steps: new Map(),
    agents: new Map(),
    sources: new Set(),
    checkpoints: [],
    usage: NO_USAGE,
  };
  const { steps, agents, sources } = progress;
  const add = (added: PlannedStep[]) => {
    for (const { step_id, job, needs, caller, query } of added)
      if (!steps.has(step_id)) steps.set(step_id, { step_id, job, needs, caller, query, state: 'waiting' });
  };
  const change = (step_id: string, changes: Partial<StepProgress>) =>
    Object.assign(steps.get(step_id) ?? {}, changes);
  let plans: { plan_id: string; steps: PlannedStep[] }[] = [];
  let proposed: PlannedStep[] = [];

  for (const event of events) {
    switch (event.type) {
      case 'session_forked':
        add(event.steps);
        for (const { step_id, outcome, source_ids } of event.steps)
          change(step_id, { ...settled(outcome), source_ids });
        for (const { source_id } of event.sources) sources.add(source_id);
        break;
      case 'inheritance_dropped':
        for (const id of event.step_ids) steps.delete(id);
        for (const id of event.source_ids) sources.delete(id);
        break;
      case 'plan_generated':
        plans = event.alternatives;
        proposed = plans.find(({ plan_id }) => plan_id === event.recommended)?.steps ?? [];
        break;
      case 'plan_edited':
        plans = [event.outline];
        break;
      case 'planning_complete':
        add(plans.find(({ plan_id }) => plan_id === event.plan_id)?.steps ?? []);
        proposed = [];
        break;
      case 'step_started':
        change(event.step_id, { state: 'running' });
        break;
      case 'reasoning_step':
        change(event.step_id, { phase: event.phase });
        break;
      case 'execution_progress':
        if (!event.retrying && event.outcome.kind !== 'turn') change(event.step_id, settled(event.outcome));
        progress.usage = addUsage(progress.usage, event.usage ?? NO_USAGE);
        break;
      case 'sources_found':
        change(event.call_id, { source_ids: event.source_ids });
        for (const id of event.source_ids) sources.add(id);
        break;
      case 'subagent_spawned':
        agents.set(event.instance_id, event);
        break;
      case 'subagent_complete':
        agents.set(event.instance_id, { task: '', ...agents.get(event.instance_id), ...event });
        break;
      case 'checkpoint_saved':
        progress.checkpoints.push(event);
        break;
      case 'session_complete':
        add(proposed);
        for (const step of steps.values())
          if (step.state === 'waiting' || step.state === 'running')
            change(step.step_id, { state: 'skipped', result: 'Not finished' });
        break;
      default:
        if ('steps' in event) add(event.steps);
    }
  }
  add(proposed);
  return progress;
}

export function settled(outcome: Outcome): Pick<StepProgress, 'state' | 'result'> {
  switch (outcome.kind) {
    case 'failed':
    case 'blocked':
      return { state: 'failed', result: nameOf(outcome.kind) };
    case 'skipped':
      return { state: 'skipped', result: `Skipped: ${outcome.reason.replace('_', ' ')}` };
    case 'tool':
      if (outcome.status === 'ok') return { state: 'done', result: counted(outcome.kept, 'source') };
      return outcome.status === 'empty'
        ? { state: 'done', result: 'Nothing found' }
        : { state: 'skipped', result: nameOf(outcome.status) };
    case 'worker':
      return outcome.fault
        ? { state: 'failed', result: 'Failed its check' }
        : { state: 'done', result: counted(outcome.passed, 'note') };
    default:
      return { state: 'done', result: 'Done' };
  }
}
