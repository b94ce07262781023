import { calling, failure, found, hash, search, Session, source, WORKERS } from './session.fixture.js';

const chat = (calls_a_phase = 8) =>
  new Session({ mission: 'chat', conversation_id: 'talk', calls_a_phase }).until('write_1');
const refusals = (session) => session.events('tool_call_refused').map(({ reason }) => reason);
const divergences = (session) => session.events('divergence_detected').map(({ kind }) => kind);

/** A reviewer that takes the same kind of turn until it is made to answer. */
const reviewing =
  (turn, result = () => undefined) =>
  (task) => {
    if (task.step_id === 'review') return task.must_answer ? undefined : turn(task.cycles.length);
    return task.step_id.startsWith('review_call') ? result(task) : undefined;
  };

describe('the tool loop', () => {
  it('runs the calls of a turn side by side, and then gives the step its next turn', () => {
    const session = chat();
    session.finish('write_1', calling([search('a'), undefined, search('b'), search('a')]));
    expect(session.running).toEqual(['write_1_call_1_1', 'write_1_call_1_3']);
    expect(session.until('write_1').task('write_1').cycles[0].calls).toEqual([
      { step_id: 'write_1_call_1_1' },
      { refused: 'invalid' },
      { step_id: 'write_1_call_1_3' },
      { refused: 'duplicate' },
    ]);
  });

  it('runs one call a phase when two-stage, and lets the other be asked again', () => {
    const session = chat(1);
    session.finish('write_1', calling([search('a'), search('b')]));
    session.until('write_1').finish('write_1', calling([search('b')]));
    expect([refusals(session), session.running]).toEqual([['one_at_a_time'], ['write_1_call_2_1']]);
  });

  it('makes a chat answer after two refused duplicates, and asks nobody', () => {
    const session = chat().toEnd((task) =>
      task.step_id === 'write_1' && !task.must_answer ? calling([search('a')]) : undefined,
    );
    expect(refusals(session)).toEqual(['duplicate', 'duplicate']);
    expect(session.events('tool_call_started')).toHaveLength(1);
    expect([session.events('hitl_request'), session.ending]).toEqual([[], { status: 'complete' }]);
  });

  it('gives up on a model that will not answer even then', () => {
    const session = chat().toEnd((task) => (task.step_id === 'write_1' ? calling([search('a')]) : undefined));
    expect(session.events('step_started').filter(({ step_id }) => step_id === 'write_1')).toHaveLength(6);
    expect(session.ending).toMatchObject({
      status: 'partial',
      reason: expect.stringContaining('went on calling tools'),
    });
  });

  it('shares one call between the workers that ask for it', () => {
    const session = new Session().until(WORKERS[0]);
    for (const worker of WORKERS) session.finish(worker, calling([search('both')]));
    session.finish(`${WORKERS[0]}_call_1_1`);
    expect([session.running, refusals(session)]).toEqual([WORKERS, []]);
  });

  it('holds a high-risk call for approval, and tells the model when it is declined', () => {
    const session = chat();
    session.finish('write_1', calling([search('web', { outside: true, risk: 'high' })]));
    expect([session.asked, session.running]).toEqual([['tool_approval'], []]);
    session.decide({ approved: false });
    expect([refusals(session), session.running]).toEqual([['rejected'], ['write_1']]);
  });

  it('retracts a chat answer of which the judge withholds a part, and keeps the rest', () => {
    const session = chat();
    session.finish('write_1', {
      streamed: true,
      outcome: { kind: 'write', output: hash('x'), batches: 1, withheld: [] },
    });
    session.finish('judge_1_1', {
      outcome: { kind: 'judge_claims', withheld: [{ claim_id: 'C1', reason: 'contradicted' }] },
    });
    expect(
      session
        .toEnd()
        .log.map(({ type }) => type)
        .filter((type) => type.startsWith('text_')),
    ).toEqual(['text_retracted', 'text_kept']);
  });

  it('searches plans five levels deep at most', () => {
    const session = new Session().until('plan_approval', (task) =>
      task.must_answer ? undefined : calling([]),
    );
    expect(session.events('step_started')).toHaveLength(5);
  });
});

describe('divergence', () => {
  const thoughts = ['one', 'two', 'one'];
  let waves = 0;
  const dwindling = (task) =>
    task.step_id.endsWith('_1') && waves++ === 0 ? found(source('new')) : failure('Down.');

  it.each([
    ['loop', 'a repeated call', reviewing(() => calling([search('same')]))],
    [
      'loop',
      'searches that add nothing',
      reviewing(
        (cycle) => calling([search(`q${cycle}`)]),
        () => found(source('library 1')),
      ),
    ],
    [
      'circular_reasoning',
      'a thought come back to',
      reviewing((cycle) => calling([search(`q${cycle}`)], { thought: thoughts[cycle] })),
    ],
    [
      'goal_drift',
      'searches off the subject',
      reviewing((cycle) => calling([search(`q${cycle}`)], { on_topic: false })),
    ],
    [
      'confidence_collapse',
      'ever worse waves',
      reviewing((cycle) => calling([search(`q${cycle}`), search(`r${cycle}`)]), dwindling),
    ],
  ])('raises %s on %s, asks a person, and ends partial', (kind, _, script) => {
    const session = new Session().until('critical_decision', script);
    expect([divergences(session), session.running]).toEqual([[kind], []]);
    const [{ detail }] = session.events('divergence_detected');
    expect(session.toEnd(script).ending).toMatchObject({
      status: 'partial',
      reason: expect.stringContaining(detail),
    });
  });

  it('sees no loop in thirty different searches', () => {
    const script = reviewing((cycle) =>
      cycle < 6 ? calling([1, 2, 3, 4, 5].map((index) => search(`${cycle} ${index}`))) : undefined,
    );
    const session = new Session().toEnd(script);
    expect(session.events('tool_call_complete')).toHaveLength(32);
    expect([divergences(session), session.ending]).toEqual([[], { status: 'complete' }]);
  });

  it('stops a specialist that is never satisfied after ten rounds, and ends partial', () => {
    const session = new Session().toEnd(reviewing((cycle) => calling([search(`q${cycle}`)])));
    expect(session.ending).toEqual({
      status: 'partial',
      reason: 'The research stopped at its limit of 10 rounds of searching.',
    });
  });

  it('ends at once when the person says stop', () => {
    const session = new Session().until(
      'critical_decision',
      reviewing(() => calling([search('same')])),
    );
    session.decide({ option_id: 'stop' });
    expect(session.ending.status).toBe('rejected');
  });
});
