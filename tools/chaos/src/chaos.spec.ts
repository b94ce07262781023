import { drugOf, tenantMarksIn } from './drugs.js';
import { breachesOf } from './promises.js';
import { faults } from './scenarios/faults.js';

it('keeps every promise for 25 sessions through 10 faults', async () => {
  const storm = { seed: 'short', sessions: 25, faults: 10, gapMs: 700, longestMs: 1_500, replicas: 1 };
  const { breaches, figures } = await faults(storm);
  expect(breaches).toEqual([]);
  expect(figures).toMatchObject({ faults: 10, sessions: expect.stringMatching(/\d\d complete/) });
}, 400_000);

describe('the checks', () => {
  const drug = drugOf(1, 1);
  const bodies = [
    { type: 'session_started' },
    { type: 'hitl_approved', checkpoint_id: 'plan' },
    { type: 'step_started', step_id: 'write', attempt: 1 },
    { type: 'execution_progress', step_id: 'write', outcome: { kind: 'write' } },
    { type: 'session_complete', status: 'complete' },
  ];
  const events = bodies.map((body, index) => ({
    ...body,
    seq: index + 1,
    at: new Date(index * 10).toISOString(),
  }));
  const call = { task_id: 'session:write:1', tenantMarks: tenantMarksIn(drug), at: 21, answered: true };

  function judge({ visit, ...rest }) {
    const approvals = [{ checkpoint_id: 'plan' }];
    return breachesOf({
      visit: { drug, events, habits: {}, approvals, approvedAt: () => 5, ...visit },
      ...{
        stored: bodies.map(({ type }) => type),
        modelCalls: [call],
        searches: [],
        report: drug,
        blows: [],
      },
      ...rest,
    });
  }
  const twice = (target, from) => ({ modelCalls: [call, call], blows: [{ target, from, until: from + 1 }] });

  it('pass a sound session, and a call that was in flight when its worker died', () => {
    expect([...judge({}), ...judge(twice('worker-2', 25))]).toEqual([]);
  });

  it.each([
    ['stuck', { visit: { events: [] } }],
    ['skipped or repeated', { visit: { events: events.toSpliced(1, 1) } }],
    ['other events', { stored: ['session_started'] }],
    ['no report', { report: undefined }],
    ['ran write unapproved', { modelCalls: [{ ...call, at: 4 }] }],
    ['searched unapproved', { searches: [{ term: drug, at: 4 }] }],
    ['nobody gave', { visit: { approvals: [] } }],
    ['released its report unapproved', { visit: { sawReportEarly: true } }],
    ["model another tenant's", { modelCalls: [{ ...call, tenantMarks: tenantMarksIn(drugOf(2, 1)) }] }],
    ["client another tenant's", { report: drugOf(2, 1) }],
    ['to another tenant', { reportForStranger: drug }],
    ['no cause', twice('gateway', 25)],
    ['no cause', twice('worker', 31)],
  ])('notice: %s', (words, change) => {
    expect(judge(change).join()).toContain(words);
  });
});
