import type { Brief, Checkpoint, Hash, Outcome, SessionEvent, StepDefinition } from '@warrant/contracts';

const MOST_OBSERVATIONS = 20;

/** A session's log, boiled down to what its agents need to remember. It holds hashes, never content. */
export interface Notebook {
  seq: number;
  brief?: Hash;
  /** Each plan's steps, until one is chosen. */
  offered: Record<string, StepDefinition[]>;
  /** What each unfinished step is to do, by its id. */
  pending: Record<string, string>;
  /** The steps that a fork took over finished. */
  inherited: string[];
  observations: string[];
  workerOutputs: Hash[];
  sources: Record<string, Hash>;
  checkpoints: Checkpoint[];
}

export const emptyNotebook = (): Notebook => ({
  seq: 0,
  offered: {},
  pending: {},
  inherited: [],
  observations: [],
  workerOutputs: [],
  sources: {},
  checkpoints: [],
});

export function note(notebook: Notebook, event: SessionEvent): void {
  notebook.seq = event.seq;
  const expect = (steps: StepDefinition[] = []) => {
    for (const { step_id, job } of steps.filter((step) => !notebook.inherited.includes(step.step_id)))
      notebook.pending[step_id] = job.kind === 'tool' ? `${step_id} (${job.tool})` : step_id;
  };
  switch (event.type) {
    case 'session_started':
      notebook.brief = event.brief;
      break;
    case 'plan_generated':
      notebook.offered = Object.fromEntries(event.alternatives.map(({ plan_id, steps }) => [plan_id, steps]));
      break;
    case 'plan_edited':
      notebook.offered = { [event.outline.plan_id]: event.outline.steps };
      break;
    case 'planning_complete':
      expect(notebook.offered[event.plan_id]);
      notebook.offered = {};
      break;
    case 'planning_started':
    case 'cycle_started':
    case 'routing_started':
    case 'text_check_started':
    case 'assembly_started':
    case 'plan_revised':
    case 'validation_started':
      expect(event.steps);
      break;
    case 'execution_progress': {
      const { step_id, outcome, retrying } = event;
      const { [step_id]: action = step_id, ...others } = notebook.pending;
      notebook.observations = [...notebook.observations, `${action}: ${describe(outcome)}`].slice(
        -MOST_OBSERVATIONS,
      );
      if (!retrying && outcome.kind !== 'turn') notebook.pending = others;
      if (outcome.kind === 'worker') notebook.workerOutputs.push(outcome.output);
      break;
    }
    case 'session_forked':
    case 'sources_found':
      if ('steps' in event) notebook.inherited = event.steps.map(({ step_id }) => step_id);
      for (const { source_id, snapshot } of event.sources) notebook.sources[source_id] = snapshot;
      break;
    case 'inheritance_dropped':
      notebook.inherited = notebook.inherited.filter((step_id) => !event.step_ids.includes(step_id));
      notebook.sources = Object.fromEntries(
        Object.entries(notebook.sources).filter(([id]) => !event.source_ids.includes(id)),
      );
      break;
    case 'checkpoint_saved':
      notebook.checkpoints.push({
        seq: event.seq,
        at: event.at,
        wave: event.wave,
        confidence: event.confidence,
      });
      break;
    case 'session_complete':
      notebook.pending = {};
      break;
    default:
  }
}

function describe(outcome: Outcome): string {
  switch (outcome.kind) {
    case 'tool':
      return outcome.status === 'ok'
        ? `kept ${outcome.kept} of ${outcome.total_count ?? outcome.kept}`
        : outcome.status;
    case 'worker':
      return `${outcome.passed} of its ${outcome.claims} claims passed the coded checks`;
    case 'turn':
      return 'went on';
    case 'failed':
      return `failed. ${outcome.detail}`;
    case 'skipped':
      return `skipped (${outcome.reason})`;
    default:
      return 'done';
  }
}

export function constraintsOf({ document_ids, example_library }: Brief): string[] {
  return [
    ...(document_ids
      ? [`Of the library, only the ${document_ids.length} attached document(s) are searched.`]
      : []),
    ...(example_library ? ['The example library is fictional, and no outside source is searched.'] : []),
  ];
}
