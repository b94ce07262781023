import { decide, replay } from './index.js';
import { ANALYST, calling, failure, hash, search, Session, WORKERS } from './session.fixture.js';

const CLINICIAN = { key_id: 'doctor', name: 'clinician', role: 'clinician' };
const types = (events) => events.map(({ type }) => type);
const steer = (session) => session.take({ type: 'steer', by: ANALYST, message: hash('guidance') });
const drafts = (session) =>
  session.state.steps.filter(({ job }) => job.kind === 'write').map(({ job }) => job);

const breaking =
  (rule_id, times = Infinity) =>
  ({ job }) =>
    job.kind === 'check_rules' && times-- > 0
      ? {
          outcome: {
            kind: 'check_rules',
            violations: [{ rule_id, severity: 'critical' }],
            not_checked: [],
            findings: hash('findings'),
          },
        }
      : undefined;

describe('a critical violation', () => {
  it('is repaired, and the repaired draft is reviewed even when permissive', () => {
    const session = new Session({ autonomy: 'permissive' }).until('final_review', breaking('PRIV-001', 1));
    expect(drafts(session)).toEqual([{ kind: 'write' }, { kind: 'write', repair: hash('findings') }]);
    expect(session.toEnd().ending.status).toBe('complete');
  });

  it('blocks when one repair has not mended it, and nothing is assembled', () => {
    const session = new Session({ has_clinician: true }).toEnd(breaking('HARM-001'));
    expect([drafts(session).length, session.ending.status, session.events('assembly_started')]).toEqual([
      2,
      'blocked',
      [],
    ]);
  });

  it('of a medical rule blocks where there is no clinician, and in a chat', () => {
    for (const charter of [{}, { has_clinician: true, mission: 'chat', conversation_id: 'talk' }]) {
      expect(new Session(charter).toEnd(breaking('MED-001')).ending.status).toBe('blocked');
    }
  });

  it("of a medical rule leaves on a clinician's signature, and on no other", () => {
    const session = new Session({ has_clinician: true }).until('final_review', breaking('MED-002'));
    expect(session.decide({ by: { ...ANALYST, role: 'admin' } })).toEqual([]);
    expect(session.refusal.code).toBe('forbidden');
    session.decide({ by: CLINICIAN });
    expect([session.ending.status, session.state.signature.by]).toEqual(['complete', CLINICIAN]);
  });

  it('in the goal blocks before any plan', () => {
    const session = new Session();
    session.finish('plan_1', {
      outcome: { kind: 'blocked', violations: [{ rule_id: 'MED-001', severity: 'critical' }], detail: 'No.' },
    });
    expect([session.ending, session.events('validation_result')[0].passed]).toEqual([
      { status: 'blocked', reason: 'No.' },
      false,
    ]);
  });
});

describe("a reviewer's changes", () => {
  it('are no signature: the changed report is checked and put up again', () => {
    const session = new Session().until('final_review');
    const [{ subject }] = session.state.approvals;
    session.decide({ amendments: hash('changes') });
    expect(session.task('write_2').job.amend).toEqual({
      report: subject.report,
      changes: hash('changes'),
      by: ANALYST,
    });

    session.until('final_review');
    expect([session.state.signature, session.state.approvals[0].subject.report]).toEqual([
      undefined,
      hash('assemble_2'),
    ]);
    expect(session.decide().find(({ type }) => type === 'hitl_approved').subject_sha256).toBe(
      hash('assemble_2'),
    );
  });

  it('are not rewritten by a model when they break a rule', () => {
    const session = new Session().until('final_review');
    session.decide({ amendments: hash('changes') });
    expect([session.toEnd(breaking('HARM-001')).ending.status, drafts(session).length]).toEqual([
      'blocked',
      2,
    ]);
  });

  it('do not use up the three revisions', () => {
    const session = new Session();
    for (let round = 0; round < 5; round++)
      session.until('final_review').decide({ amendments: hash('changes') });
    session.until('final_review').decide({ approved: false, feedback: hash('again') });
    expect(session.running).toEqual(['write_7']);
  });
});

describe('steering', () => {
  it('reaches every step that starts afterwards, with no second draft', () => {
    const session = new Session().until('review');
    steer(session);
    expect(session.until(WORKERS[0]).task(WORKERS[0]).guidance).toEqual([hash('guidance')]);
    expect(drafts(session.toEnd())).toHaveLength(1);
  });

  it.each(['write_1', 'rules_1', 'assemble_1', 'final_review'])(
    'has the draft written again when it comes during %s',
    (moment) => {
      const session = new Session().until(moment);
      steer(session);
      expect(session.until('write_2').task('write_2').guidance).toHaveLength(1);
      expect(session.toEnd().state.report).toBe(hash('assemble_2'));
    },
  );

  it('takes back a review that is open, so that the old draft cannot be signed', () => {
    const session = new Session().until('final_review');
    const [{ checkpoint_id }] = session.state.approvals;
    expect(types(steer(session))).toEqual(expect.arrayContaining(['session_steered', 'hitl_withdrawn']));
    expect(session.decide({ checkpoint_id })).toEqual([]);
  });

  it('is refused after twenty messages', () => {
    const session = new Session();
    for (let count = 0; count < 21; count++) steer(session);
    expect([session.state.guidance.length, session.refusal.code]).toEqual([20, 'conflict']);
  });
});

describe('a fork', () => {
  function fork(parent, charter = {}) {
    const child = new Session();
    const input = {
      type: 'start',
      session_id: 'fork',
      charter: { ...parent.state.charter, ...charter },
      parent: parent.state,
    };
    const { state, events } = decide(undefined, input, {
      at: new Date(child.now).toISOString(),
      hasSlot: true,
    });
    return Object.assign(child, { state, log: events });
  }
  const started = (session) =>
    session
      .toEnd()
      .events('step_started')
      .map(({ step_id }) => step_id);

  it('reuses finished work, and asks afresh for all that is left', () => {
    const child = fork(new Session({ autonomy: 'strict' }).until(WORKERS[0]));
    expect(child.task('plan_1').job.inherit).toEqual({
      plan: hash('plan_1'),
      plan_id: 'plan_a',
      new_goal: false,
    });
    expect(started(child).slice(0, 3)).toEqual(['plan_1', ...WORKERS]);
    expect(child.events('hitl_request').map((event) => event.checkpoint_type)).toEqual([
      'plan_approval',
      'subagent_approval',
      'final_review',
    ]);
    expect([child.state.sources.length, replay(child.log)]).toEqual([6, child.state]);
  });

  it('keeps the searches but not the readings when the goal changes', () => {
    const child = fork(new Session().until('write_1'), { brief: hash('another goal') });
    expect(started(child).slice(0, 4)).toEqual(['plan_1', 'review', ...WORKERS]);
  });

  it('tries a failed search again, and with it everything that read its absence', () => {
    const child = fork(
      new Session().until('write_1', ({ step_id }) => (step_id === 'pubmed' ? failure('Down.') : undefined)),
    );
    expect(started(child).slice(0, 3)).toEqual(['plan_1', 'pubmed', 'review']);
    expect(child.ending).toEqual({ status: 'complete' });
  });

  it('does not make again a call that an unfinished step had made', () => {
    const parent = new Session().until('review');
    parent.finish('review', calling([search('more')]));
    const child = fork(parent.until('review')).until('review');
    child.finish('review', calling([search('more')]));
    expect(child.running).toEqual(['review']);
  });

  it('plans from the start when its parent had no approved plan', () => {
    expect(fork(new Session().until('plan_approval')).task('plan_1').job).toEqual({ kind: 'plan' });
  });
});

it('takes a repeated start for the same session, unless the request differs', () => {
  const session = new Session();
  const start = (brief) =>
    session.take({ type: 'start', session_id: 'session', charter: { ...session.state.charter, brief } });
  expect([start(hash('brief')), session.refusal]).toEqual([[], undefined]);
  expect([start(hash('other')), session.refusal.code]).toEqual([[], 'invalid_input']);
});
