import type { Report } from '@warrant/contracts';
import { DeepDive, PHASES, plansIn, reportIn, WORKERS, type State } from './deep-dive.js';
import { Jobs } from './jobs.js';
import { serve, type Progress } from './serve.js';

// The same calls and checks with no orchestrator and no store: what a mission costs whoever runs it.

const jobs = await Jobs.start();
const stages = new DeepDive(jobs);
const waiting = new Map<string, State>();
const reports = new Map<string, Report>();

async function* together(state: State, ...work: Promise<Partial<State>>[]): AsyncGenerator<Progress> {
  for (const added of await Promise.all(work)) {
    for (const phase of PHASES) if (added[phase]) state[phase] = [...(state[phase] ?? []), ...added[phase]];
    yield { added };
  }
}

async function* run(session_id: string, goal = ''): AsyncGenerator<Progress> {
  const state = waiting.get(session_id) ?? { session_id, goal };
  waiting.set(session_id, state);
  if (!state.planned) {
    yield* together(state, stages.plan(state));
    yield { asks: 'plan_approval', shown: plansIn(state) };
  } else if (!state.assembled) {
    const searches = stages.searches(state).map((search) => stages.search(search));
    yield* together(state, stages.checkText(state), ...searches);
    yield* together(state, stages.review(state));
    yield* together(state, ...WORKERS.map((worker) => stages.work(state, worker)));
    yield* together(state, stages.write(state));
    yield* together(state, stages.judgeClaims(state), stages.checkRules(state));
    yield* together(state, stages.assemble(state));
    yield { asks: 'final_review' };
  } else {
    reports.set(session_id, reportIn(state));
    waiting.delete(session_id);
  }
}

function report(session_id: string): Promise<Report> {
  const made = reports.get(session_id);
  reports.delete(session_id);
  return made ? Promise.resolve(made) : Promise.reject(new Error(`${session_id} has no report.`));
}

serve(jobs, { run, report });
