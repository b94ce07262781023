import { EventBody } from '@warrant/contracts';
import fc from 'fast-check';
import { replay } from './index.js';
import {
  ANALYST,
  calling,
  failure,
  found,
  hash,
  search,
  Session,
  success,
  WORKERS,
} from './session.fixture.js';

const ITERATIONS = { strict: 15, balanced: 20, permissive: 25 };

/** Each move is a kind of input, and a number that picks among the tasks, requests or earlier inputs. */
const weighted = (weights) =>
  fc.constantFrom(...Object.entries(weights).flatMap(([kind, weight]) => Array(weight).fill(kind)));
const move = fc.tuple(
  weighted({
    succeed: 60,
    call: 20,
    stumble: 8,
    fail: 2,
    repeat: 12,
    approve: 30,
    revise: 3,
    decline: 1,
    wait: 4,
    resume: 6,
    restart: 5,
    steer: 2,
    amend: 3,
    admit: 8,
  }),
  fc.nat(1_000),
);
const charter = fc.record({
  autonomy: fc.constantFrom('strict', 'balanced', 'permissive'),
  mission: fc.constantFrom('deep_dive', 'deep_dive', 'chat', undefined),
  budget: fc.record({
    max_tokens: fc.constantFrom(3_000, 2_000_000),
    max_seconds: fc.constantFrom(0.15, 3_600, 3_600),
  }),
});

function productOf(kind, task, number) {
  const { job, allowance } = task;
  // A task spends anything up to its allowance, as workers are made to.
  const part = (number % 11) / 10;
  const usage = {
    model_calls: 1,
    prompt_tokens: Math.floor((allowance?.tokens ?? 0) * part),
    completion_tokens: 0,
    cost_usd: (allowance?.cost_usd ?? 0) * part,
  };
  if (kind === 'fail' || kind === 'stumble') {
    if (job.kind === 'check_rules' && kind === 'stumble') {
      const violations = [{ rule_id: 'HARM-001', severity: 'critical' }];
      return { outcome: { kind: 'check_rules', violations, not_checked: [], findings: hash('findings') } };
    }
    if (job.kind === 'verify')
      return { outcome: { kind: 'verify', objections: [{ step_id: WORKERS[number % 2], detail: 'No.' }] } };
    return {
      usage,
      ...(job.kind === 'tool' && kind === 'stumble' ? found() : failure('It failed.', kind === 'stumble')),
    };
  }
  if (
    kind === 'call' &&
    (['review', 'worker'].includes(job.kind) || (job.kind === 'write' && task.mission === 'chat'))
  ) {
    const jobs = [number % 7, number % 31].map((query) =>
      search(`q${query}`, { outside: query % 2 === 0, risk: query % 4 === 0 ? 'high' : 'low' }),
    );
    return { usage, ...calling(jobs, { on_topic: number % 3 > 0, thought: String(number % 5) }) };
  }
  return { usage, ...success(task) };
}

function play(chosen, moves) {
  const session = new Session({ ...chosen, conversation_id: chosen.mission === 'chat' ? 'talk' : undefined });
  const inputs = [];
  const take = (input, hasSlot) => inputs.push(input) && session.take(input, hasSlot);
  for (const [kind, number] of moves) {
    const pick = (items) => items[number % items.length];
    const [task, open, hasSlot] = [pick(session.tasks), pick(session.state.approvals), number % 9 > 0];
    if (['succeed', 'call', 'stumble', 'fail'].includes(kind) && task) {
      take({
        type: 'result',
        result: { step_id: task.step_id, attempt: task.attempt, ms: 10, ...productOf(kind, task, number) },
      });
    } else if (['approve', 'revise', 'decline', 'amend'].includes(kind) && open) {
      const amendments = kind === 'amend' && open.subject.report ? hash('changes') : undefined;
      const feedback = kind === 'revise' ? hash('feedback') : undefined;
      take(
        {
          type: 'decision',
          decision: {
            checkpoint_id: open.checkpoint_id,
            approved: kind === 'approve' || kind === 'amend',
            feedback,
            amendments,
            by: ANALYST,
            unattended: false,
          },
        },
        hasSlot,
      );
    } else if (kind === 'repeat' && inputs.length > 0) {
      session.take({ type: 'tick' });
      const input = pick(inputs);
      // A decision that came too late stays refused, and a result is taken once.
      expect(session.take(input)).toEqual([]);
    } else if (kind === 'wait') session.wait(number);
    else if (kind === 'steer')
      session.take({ type: 'steer', by: ANALYST, message: hash('guidance') }, hasSlot);
    else if (kind === 'resume') session.take({ type: 'resume', by: ANALYST }, hasSlot);
    else if (kind === 'admit') session.take({ type: 'admit' }, hasSlot);
    else if (kind === 'restart') session.state = replay(JSON.parse(JSON.stringify(session.log)));
  }
  // Whatever happened, a session that is looked after comes to an end.
  for (let rounds = 0; !session.ending; rounds++) {
    expect(rounds).toBeLessThan(300);
    session.take({ type: 'resume', by: ANALYST });
    session.take({ type: 'admit' });
    if (session.tasks[0]) session.finish(session.tasks[0].step_id);
    else session.decide();
  }
  return session;
}

const holds = (check) =>
  fc.assert(
    fc.property(charter, fc.array(move, { minLength: 20, maxLength: 150, size: 'max' }), (chosen, moves) =>
      check(play(chosen, moves)),
    ),
    { seed: 20_270_102, numRuns: 150 },
  );

/** Each event, with the state just before it. */
function* withStates({ log }) {
  let state;
  for (const event of log) {
    yield [event, state];
    state = replay([event], state);
  }
}

describe('for any order and repetition of results, decisions, deadlines and restarts', () => {
  it('the log is well formed, and ends with its one final event', () =>
    holds(({ log }) => {
      expect(log.map(({ seq }) => seq)).toEqual(log.map((_, index) => index + 1));
      expect(log.filter(({ type }) => type === 'session_complete')).toEqual([log.at(-1)]);
      expect(log.filter((event) => !EventBody.safeParse(event).success)).toEqual([]);
    }));

  it('replaying the stored log gives the same state', () =>
    holds(({ log, state }) => expect(replay(JSON.parse(JSON.stringify(log)))).toEqual(state)));

  it('no step starts before its inputs are settled', () =>
    holds((session) => {
      for (const [event, state] of withStates(session)) {
        if (event.type !== 'step_started') continue;
        const { needs } = state.steps.find(({ step_id }) => step_id === event.step_id);
        expect(
          state.steps.filter(({ step_id, status }) => needs.includes(step_id) && status !== 'settled'),
        ).toEqual([]);
      }
    }));

  it('no budget or limit is overrun', () =>
    holds((session) => {
      const { usage, charter } = session.state;
      expect(usage.prompt_tokens).toBeLessThanOrEqual(charter.budget.max_tokens);
      expect(usage.cost_usd).toBeLessThanOrEqual(charter.budget.max_cost_usd + 1e-6);
      expect(
        Math.max(0, ...session.events('step_started').map(({ iteration }) => iteration)),
      ).toBeLessThanOrEqual(ITERATIONS[charter.autonomy]);
    }));

  it('every call and every agent that starts is closed once', () =>
    holds((session) => {
      const ids = (types, field) =>
        types.flatMap((type) => session.events(type).map((event) => event[field])).sort();
      const closed = ids(['tool_call_complete', 'tool_call_error', 'tool_call_refused'], 'call_id');
      expect(closed).toEqual([...new Set(closed)]);
      expect(closed).toEqual(expect.arrayContaining(ids(['tool_call_started'], 'call_id')));
      expect(ids(['subagent_complete'], 'instance_id')).toEqual(ids(['subagent_spawned'], 'instance_id'));
    }));

  it('no gated step starts, and no report leaves, without its own approval', () =>
    holds((session) => {
      const { autonomy, conversation_id } = session.state.charter;
      const subjects = new Map(
        session.events('hitl_request').map((event) => [event.checkpoint_id, event.subject]),
      );
      const approved = [];
      const violationsOf = new Map();
      for (const [event, state] of withStates(session)) {
        if (event.outcome?.kind === 'assemble')
          violationsOf.set(event.outcome.output, state.validation.violations);
        if (event.type === 'hitl_approved') approved.push(subjects.get(event.checkpoint_id));
        const needsPerson = autonomy !== 'permissive' && !conversation_id;
        if (event.type === 'report_released' && needsPerson)
          expect(approved.at(-1)).toMatchObject({ checkpoint_type: 'final_review', report: event.report });
        if (event.type === 'report_released') expect(violationsOf.get(event.report)).toEqual([]);
        if (event.type !== 'step_started') continue;

        const { job, step_id } = state.steps.find((step) => step.step_id === event.step_id);
        if (job.kind !== 'tool' && job.kind !== 'worker') continue;
        if (needsPerson)
          expect(approved).toContainEqual({ checkpoint_type: 'plan_approval', plan: state.plan.output });
        const gated =
          job.risk === 'high' || (autonomy === 'strict' && (job.outside || job.kind === 'worker'));
        if (gated)
          expect(approved.flatMap(({ steps = [] }) => steps.map((step) => step.step_id))).toContain(step_id);
        expect(
          state.approvals.filter(
            ({ expired, subject }) => expired || subject.checkpoint_type === 'critical_decision',
          ),
        ).toEqual([]);
      }
    }));
});
