import { Phase } from '@warrant/contracts';
import { statusOf } from './index.js';
import { failure, found, hash, Session, source, success, WORKERS } from './session.fixture.js';

const onStep = (step_id, product) => (task) => (task.step_id === step_id ? product : undefined);
const spending = (task, prompt_tokens) => ({
  ...success(task),
  usage: { model_calls: 1, prompt_tokens, completion_tokens: 0, cost_usd: 0.5 },
});

describe('a mission', () => {
  it('runs each step as soon as those that it reads are done', () => {
    const session = new Session().until('library');
    expect(session.running).toEqual(['library', 'pubmed']);
    expect(session.until(WORKERS[0]).running).toEqual(WORKERS);
    expect(session.until('judge_1_1').running).toEqual(['judge_1_1', 'rules_1']);
    expect(session.toEnd().ending).toEqual({ status: 'complete' });
  });

  it('has L1 choose only what the user did not', () => {
    expect(new Session().running).toEqual(['plan_1']);
    const session = new Session({ mission: undefined });
    session.finish('route');
    expect(session.task('plan_1').mission).toBe('deep_dive');
  });

  it('records every instance under a parent of a higher level, with what it spent', () => {
    const session = new Session().toEnd((task) =>
      task.job.kind === 'worker' ? spending(task, 100) : undefined,
    );
    const tree = session
      .events('subagent_spawned')
      .map((event) => [event.level, event.instance_id, event.parent_instance_id]);
    expect(tree).toEqual([
      [1, 'director', null],
      [2, 'coordinator', 'director'],
      [3, 'specialist', 'coordinator'],
      ...WORKERS.map((worker) => [4, worker, 'specialist']),
    ]);
    expect(session.events('subagent_complete')[0]).toMatchObject({
      result: hash(WORKERS[0]),
      usage: { prompt_tokens: 100, cost_usd: 0.5 },
    });
  });

  it('takes each research step through the seven phases once, however many attempts it needs', () => {
    const session = new Session().until(WORKERS[0]);
    session.finish(WORKERS[0], failure('Broken JSON.', true));
    const phases = session
      .toEnd()
      .events('reasoning_step')
      .filter(({ step_id }) => step_id === WORKERS[0]);
    expect(phases.map(({ phase }) => phase)).toEqual(Phase.options);
  });

  it('weighs confidence .3, .3, .2 and .2', () => {
    const outcome = { kind: 'worker', output: hash('x'), claims: 2, passed: 1, self_rating: 'low' };
    const events = new Session().until(WORKERS[0]).finish(WORKERS[0], { outcome });
    expect(events.find(({ phase }) => phase === 'checkpoint').confidence).toBeCloseTo(
      0.3 * 0.3 + 0.3 + 0.2 * 0.7 + 0.2 * 0.5,
    );
  });

  it('waits in the queue without a slot, at its start and after a decision', () => {
    const session = new Session({}, false);
    expect([statusOf(session.state), session.running]).toEqual(['queued', []]);
    expect(session.take({ type: 'admit' }, false)).toEqual([]);
    session.take({ type: 'admit' });
    session.finish('plan_1');
    session.decide({}, false);
    expect([statusOf(session.state), session.running]).toEqual(['queued', []]);
  });
});

describe('sources', () => {
  it('numbers a work found twice once, keeps its fuller text, and believes its retraction', () => {
    const session = new Session().until('library');
    session.finish(
      'pubmed',
      found(source('abstract', { keys: ['doi:1'], retracted: true }), source('other')),
    );
    session.finish('library', found(source('full text', { keys: ['doi:1'], extent: 'whole' })));
    expect(
      session.state.sources.map(({ source_id, snapshot, retracted }) => [source_id, snapshot, retracted]),
    ).toEqual([
      ['S1', hash('full text'), true],
      ['S2', hash('other'), null],
    ]);
  });

  it('takes one empty search for a gap, and asks nobody', () => {
    const session = new Session({ autonomy: 'strict' }).toEnd(onStep('pubmed', found()));
    expect(session.events('hitl_request').map((event) => event.checkpoint_type)).not.toContain(
      'critical_decision',
    );
    expect(session.ending.status).toBe('complete');
  });

  it('runs no worker when nothing was found', () => {
    const session = new Session().toEnd((task) => (task.job.kind === 'tool' ? found() : undefined));
    expect(session.events('subagent_spawned').filter(({ level }) => level === 4)).toEqual([]);
    expect(session.ending.status).toBe('complete');
  });

  it('asks before going on without a source that failed, and ends partial', () => {
    const session = new Session().until('critical_decision', onStep('pubmed', failure('It answered 503.')));
    expect(session.running).toEqual([]);
    expect(session.toEnd().ending).toEqual({ status: 'partial', reason: 'pubmed_search: It answered 503.' });
  });

  it('fails, rather than report "nothing found", when the only search that could find something failed', () => {
    const session = new Session().until('library');
    session.finish('library', found());
    session.finish('pubmed', failure('It answered 401.'));
    expect(session.ending).toEqual({ status: 'failed', reason: 'pubmed_search: It answered 401.' });
  });
});

describe('verified delegation', () => {
  const faulty = {
    outcome: {
      kind: 'worker',
      output: hash('x'),
      claims: 3,
      passed: 0,
      self_rating: 'high',
      fault: 'Nothing holds.',
    },
  };
  const objecting = {
    outcome: { kind: 'verify', objections: [{ step_id: WORKERS[0], detail: 'Nothing was delivered.' }] },
  };

  it('gives a worker three attempts and two retries, then names it and delivers the rest', () => {
    const told = [];
    const session = new Session().toEnd((task) => {
      if (task.step_id === WORKERS[0]) told.push(task.last_failure);
      return { [WORKERS[0]]: faulty, verify: objecting }[task.step_id];
    });
    expect(told).toEqual([
      undefined,
      'Nothing holds.',
      'Nothing holds.',
      'Nothing was delivered.',
      'Nothing was delivered.',
    ]);
    expect(session.ending).toEqual({
      status: 'partial',
      reason: `The worker ${WORKERS[0]} failed verification. Nothing was delivered.`,
    });
    expect(session.events('report_released')).toHaveLength(1);
  });

  it('sends back only the worker that it objects to, and is content once that one mends', () => {
    const session = new Session().until('verify');
    session.finish('verify', objecting);
    expect(session.running).toEqual([WORKERS[0]]);
    expect(session.toEnd().ending).toEqual({ status: 'complete' });
  });

  it('ends without a question when the model is down for every worker', () => {
    const session = new Session().toEnd((task) =>
      task.job.kind === 'worker' ? failure('The model is down.') : undefined,
    );
    expect(session.ending).toEqual({ status: 'failed', reason: 'The model is down.' });
    expect(session.events('hitl_request')).toHaveLength(1);
  });
});

describe('checks', () => {
  const ruling = (severity) => ({
    outcome: { kind: 'check_rules', violations: [{ rule_id: 'HARM-001', severity }], not_checked: [] },
  });

  it.each([
    ['a critical rule is broken', ruling('critical')],
    ['the judge of the rules fails', failure('The model is down.')],
  ])('blocks the report when %s', (_, product) => {
    const session = new Session().toEnd(onStep('rules_1', product));
    expect(session.ending.status).toBe('blocked');
    expect(session.events('step_started').map(({ step_id }) => step_id)).not.toContain('assemble_1');
  });

  it.each([
    ['nothing is amiss', undefined, undefined, []],
    ['a rule warned', 'rules_1', ruling('medium'), ['final_review']],
    [
      'a claim was withheld',
      'judge_1_1',
      { outcome: { kind: 'judge_claims', withheld: [{ claim_id: 'C1', reason: 'no_verdict' }] } },
      ['final_review'],
    ],
    ['a judge failed', 'judge_1_1', failure('The model is down.'), ['final_review']],
  ])('asks a permissive session for review as the policy says when %s', (_, step_id, product, asked) => {
    const session = new Session({ autonomy: 'permissive' }).toEnd(onStep(step_id, product));
    expect(session.events('hitl_request').map((event) => event.checkpoint_type)).toEqual(asked);
  });

  it.each([
    [true, 'text_kept'],
    [false, 'text_retracted'],
  ])("judges the planner's live text while the plan waits (passed: %s)", (passed, type) => {
    const session = new Session();
    const planned = success(session.task('plan_1'));
    session.finish('plan_1', {
      ...planned,
      streamed: true,
      plans: { ...planned.plans, wording: { reasoning: hash('text') } },
    });
    expect([session.asked, session.running]).toEqual([['plan_approval'], ['plan_1_text']]);
    expect(session.finish('plan_1_text', { outcome: { kind: 'check_text', passed } }).at(-1).type).toBe(type);
  });
});

describe('the budget', () => {
  it.each([
    ['tokens', { max_tokens: 1_000 }, 'The budget of 1000 tokens was spent.'],
    ['money', { max_cost_usd: 0.5 }, 'The budget of 0.5 USD was spent.'],
    ['time', { max_seconds: 0.03 }, 'The budget of 0.03 s was spent.'],
  ])('ends partial, with no more model calls, when its %s runs out', (_, budget, reason) => {
    const session = new Session({ budget }).until('review');
    session.finish('review', spending(session.task('review'), 1_000));
    expect(session.running).toEqual(['verify']);
    expect(session.toEnd().ending).toEqual({ status: 'partial', reason });
  });

  it('leaves out a worker that outgrows its share, and still has the report written', () => {
    const starve = ({ step_id }) =>
      step_id === 'first_worker' ? { outcome: { kind: 'skipped', reason: 'budget_spent' } } : undefined;
    const session = new Session().until('write_1', starve);
    expect(session.running).toEqual(['write_1']);
    expect(session.toEnd().ending).toEqual({
      status: 'partial',
      reason: 'The budget did not cover every step.',
    });
  });

  it('counts time along the longest chain, and none spent waiting for a person', () => {
    const session = new Session().until('plan_approval');
    session.wait(100);
    expect(session.until('review').task('review').time_limit_ms).toBe(3_600_000 - 20);
  });
});
