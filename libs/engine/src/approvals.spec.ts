import { nextDeadline, statusOf } from './index.js';
import { ANALYST, calling, failure, hash, search, Session, WORKERS } from './session.fixture.js';

const types = (events) => events.map(({ type }) => type);

describe('approvals', () => {
  it('meets all five checkpoints in a strict session', () => {
    const session = new Session({ autonomy: 'strict' }).toEnd((task) =>
      task.step_id === 'pubmed' ? failure('Down.') : undefined,
    );
    expect(session.events('hitl_request').map((event) => event.checkpoint_type)).toEqual([
      'plan_approval',
      'tool_approval',
      'critical_decision',
      'subagent_approval',
      'final_review',
    ]);
  });

  it('searches the library while a strict session waits to go outside', () => {
    expect(new Session({ autonomy: 'strict' }).until('tool_approval').running).toEqual(['library']);
  });

  it.each([
    [['library', 'pubmed'], 0],
    [['library'], 1],
  ])('asks a watch that was approved to search %j about its plan %i times', (signatures, times) => {
    const session = new Session({ standing: { signatures } }).until('final_review');
    const asked = session.events('hitl_request').map((event) => event.checkpoint_type);
    expect(asked).toEqual([...Array(times).fill('plan_approval'), 'final_review']);
  });

  it('lets the first decision win', () => {
    const session = new Session().until('plan_approval');
    const [{ checkpoint_id }] = session.state.approvals;
    session.decide();
    expect(session.decide({ checkpoint_id, approved: false })).toEqual([]);
    expect(session.refusal.code).toBe('conflict');
  });

  it('refuses a plan that was not offered, and keeps the request open', () => {
    const session = new Session().until('plan_approval');
    expect(session.decide({ plan_id: 'plan_z' })).toEqual([]);
    expect([session.refusal.code, session.asked]).toEqual(['invalid_input', ['plan_approval']]);
  });

  it('runs the plan as it was edited', () => {
    const session = new Session().until('plan_approval');
    const steps = [{ step_id: 'edited', job: search('mine'), needs: [] }];
    session.decide({
      edited: {
        plan: hash('edited'),
        outline: { plan_id: 'plan_b', steps, combined_score: 1, readiness: 'VERIFIED_HAVE' },
      },
    });
    expect(session.task('edited').plan).toEqual({ output: hash('edited'), mode: 'model', plan_id: 'plan_b' });
  });

  it('reminds halfway, pauses at the deadline, and asks afresh on resuming', () => {
    const session = new Session().until('plan_approval');
    const [{ checkpoint_id }] = session.state.approvals;
    expect(nextDeadline(session.state)).toBe('2030-01-01T00:02:30.000Z');
    expect(types(session.wait(150))).toEqual(['hitl_waiting']);
    expect(types(session.wait(150))).toEqual(['hitl_timeout', 'session_paused']);
    expect([statusOf(session.state), nextDeadline(session.state)]).toEqual(['paused', undefined]);

    expect(types(session.take({ type: 'resume', by: ANALYST }))).toEqual(['session_resumed', 'hitl_request']);
    expect(session.decide({ checkpoint_id })).toEqual([]);
    expect(session.toEnd().ending.status).toBe('complete');
  });

  it('refuses a late decision even before the deadline has been noticed', () => {
    const session = new Session().until('final_review');
    session.now += 300_000;
    expect(types(session.decide())).toEqual(['hitl_timeout', 'session_paused']);
    expect(session.refusal.code).toBe('conflict');
  });

  it.each(['plan_approval', 'final_review'])(
    'revises three times for feedback on a %s, and no more',
    (type) => {
      const session = new Session();
      for (let round = 0; round < 4; round++)
        session.until(type).decide({ approved: false, feedback: hash('again') });
      expect(session.events('plan_revised')).toHaveLength(3);
      expect(session.ending.status).toBe('rejected');
    },
  );

  it('skips declined workers, and says so', () => {
    const session = new Session({ autonomy: 'strict' }).until('subagent_approval');
    session.decide({ approved: false });
    expect(session.toEnd().ending).toEqual({
      status: 'partial',
      reason: WORKERS.map((id) => `A reviewer declined ${id}.`).join(' '),
    });
  });

  it('keeps one request open while another is answered', () => {
    const session = new Session().until(WORKERS[0]);
    for (const worker of WORKERS)
      session.finish(worker, calling([search(worker, { outside: true, risk: 'high' })]));
    session.decide();
    expect([session.asked, session.running]).toEqual([['tool_approval'], [`${WORKERS[0]}_call_1_1`]]);
  });

  it('closes what is open when it is cancelled, and takes nothing after', () => {
    const session = new Session().until(WORKERS[0]);
    const { attempt } = session.task(WORKERS[0]);
    const events = session.take({ type: 'cancel', by: ANALYST });
    expect(types(events)).toEqual([...Array(5).fill('subagent_complete'), 'session_complete']);
    expect(
      session.take({ type: 'result', result: { step_id: WORKERS[0], attempt, ms: 1, ...failure('Late.') } }),
    ).toEqual([]);
  });
});
