import { createHash } from 'node:crypto';
import { DEFAULT_BUDGET, DEFAULT_SETTINGS, NO_USAGE } from '@warrant/contracts';
import { decide, openTasks } from './index.js';

export const hash = (text) => createHash('sha256').update(text).digest('hex');
export const ANALYST = { key_id: 'key', name: 'analyst', role: 'analyst' };
export const WORKERS = ['first_worker', 'second_worker'];

export const search = (query, { outside = false, risk = 'low' } = {}) => ({
  kind: 'tool',
  tool: outside ? 'pubmed_search' : 'rag_search',
  risk,
  outside,
  signature: query,
});

export const source = (name, facts = {}) => ({
  snapshot: hash(name),
  keys: [],
  extent: 'abstract',
  retracted: null,
  matches: [],
  ...facts,
});

const MISSION_STEPS = [
  { step_id: 'library', job: search('library'), needs: [] },
  { step_id: 'pubmed', job: search('pubmed', { outside: true }), needs: [] },
  { step_id: 'review', job: { kind: 'review' }, needs: ['library', 'pubmed'] },
  ...WORKERS.map((worker) => ({ step_id: worker, job: { kind: 'worker', worker }, needs: ['review'] })),
  { step_id: 'verify', job: { kind: 'verify' }, needs: WORKERS },
  { step_id: 'write_1', job: { kind: 'write' }, needs: [...WORKERS, 'verify'] },
];
const CHAT_STEPS = [{ step_id: 'write_1', job: { kind: 'write' }, needs: [] }];

export const failure = (detail, retryable = false) => ({ outcome: { kind: 'failed', detail, retryable } });

export const found = (...sources) => ({
  outcome: {
    kind: 'tool',
    output: hash('search'),
    status: sources.length ? 'ok' : 'empty',
    total_count: null,
    kept: sources.length,
  },
  sources,
});

export const calling = (jobs, facts = {}) => ({
  outcome: {
    kind: 'turn',
    output: hash('turn'),
    calls: jobs.map((job) => ({ tool: job?.tool ?? 'unknown', job })),
    on_topic: true,
    ...facts,
  },
});

/** What a step yields when all goes well. */
export function success({ step_id, job, mission }) {
  const output = hash(step_id);
  const plans = {
    recommended: 'plan_a',
    alternatives: ['plan_a', 'plan_b'].map((plan_id) => ({
      plan_id,
      steps: mission === 'chat' ? CHAT_STEPS : MISSION_STEPS,
      combined_score: 1,
      readiness: 'VERIFIED_HAVE',
    })),
  };
  const outcomes = {
    route: { mission: 'deep_dive', agent_id: 'clinical_evidence' },
    plan: { output, mode: 'model' },
    check_text: { passed: true },
    review: { self_rating: 'high' },
    worker: { output, claims: 3, passed: 3, self_rating: 'high' },
    verify: { objections: [] },
    write: { output, batches: 1, withheld: [] },
    judge_claims: { withheld: [] },
    check_rules: { violations: [], not_checked: [] },
    assemble: { output },
  };
  if (job.kind === 'tool') return found(...[1, 2, 3].map((number) => source(`${step_id} ${number}`)));
  return { outcome: { kind: job.kind, ...outcomes[job.kind] }, ...(job.kind === 'plan' && { plans }) };
}

/** A session in memory: inputs go in, and the log is kept. */
export class Session {
  log = [];
  now = Date.parse('2030-01-01T00:00:00Z');
  state;
  refusal;

  constructor(charter = {}, hasSlot = true) {
    const whole = {
      mission: 'deep_dive',
      agent_id: 'clinical_evidence',
      calls_a_phase: 8,
      brief: hash('brief'),
      autonomy: 'balanced',
      approval_seconds: DEFAULT_SETTINGS.approval_seconds,
      started_by: ANALYST,
      has_clinician: false,

      ...charter,
      budget: { ...DEFAULT_BUDGET, ...charter.budget },
    };
    this.take({ type: 'start', session_id: 'session', charter: whole }, hasSlot);
  }

  take(input, hasSlot = true) {
    const { state, events, refusal } = decide(this.state, input, {
      at: new Date(this.now).toISOString(),
      hasSlot,
    });
    Object.assign(this, { state, refusal });
    this.log.push(...events);
    return events;
  }

  get tasks() {
    return openTasks(this.state);
  }

  get running() {
    return this.tasks.map(({ step_id }) => step_id);
  }

  get asked() {
    return this.state.approvals.map(({ subject }) => subject.checkpoint_type);
  }

  get ending() {
    return this.state.ending;
  }

  task(step_id) {
    const task = this.tasks.find((one) => one.step_id === step_id);
    if (!task) throw new Error(`${step_id} is not running; these are: ${this.running}`);
    return task;
  }

  events(type) {
    return this.log.filter((event) => event.type === type);
  }

  finish(step_id, product) {
    const task = this.task(step_id);
    const result = { step_id, attempt: task.attempt, ms: 10, usage: NO_USAGE, ...(product ?? success(task)) };
    return this.take({ type: 'result', result });
  }

  decide(decision = {}, hasSlot = true) {
    const { checkpoint_id } = this.state.approvals[0] ?? {};
    return this.take(
      {
        type: 'decision',
        decision: { checkpoint_id, approved: true, by: ANALYST, unattended: false, ...decision },
      },
      hasSlot,
    );
  }

  wait(seconds) {
    this.now += seconds * 1000;
    return this.take({ type: 'tick' });
  }

  /** Goes on, approving everything, until a step runs or an approval is asked for; with neither, to the end. */
  until(goal, script = () => undefined) {
    for (
      let inputs = 0;
      !this.ending && !this.running.includes(goal) && !this.asked.includes(goal);
      inputs++
    ) {
      if (inputs > 500) throw new Error('The session does not end');
      const [task] = this.tasks;
      if (task) this.finish(task.step_id, script(task));
      else this.decide();
    }
    return this;
  }

  toEnd(script) {
    return this.until(undefined, script);
  }
}
