import { follow, runMission } from '@warrant/testing';
import { GOAL, ofType, useReasoning } from './reasoning.fixture.js';

const world = useReasoning();
const YES = { approved: true };
const SHORTER = { approved: false, feedback: 'Shorter, please.' };
const having = ({ claims }, phrase) => claims.filter(({ text }) => text.includes(phrase));
const post = (session_id, action, body) =>
  world.client.json('POST', `/api/sessions/${session_id}/${action}`, body);

/** Approves everything, but gives the requests of one type in turn to these functions. */
const deciding =
  (type, ...deciders) =>
  async ({ checkpoint_type, checkpoint_id }) => {
    const decider = checkpoint_type === type && deciders.shift();
    return decider ? decider((await world.client.approval(checkpoint_id)).payload) : YES;
  };

async function reviewed(...reviewers) {
  const finished = await runMission(
    world.client,
    { goal: GOAL, mission: 'deep_dive' },
    deciding('final_review', ...reviewers),
  );
  return { ...finished, report: await world.client.report(finished.session_id) };
}

const changing = (report, phrase, change) =>
  Object.fromEntries(having(report, phrase).map(({ claim_id }) => [claim_id, change]));
const strikeLiver = ({ report }) => ({ ...YES, edits: { claims: changing(report, 'Liver', null) } });

describe('a later draft', () => {
  it("keeps a reviewer's strikes and rewordings, and the account of them", async () => {
    const text = 'With zorvatide, attacks fell in 48%.';
    const edit = ({ report }) => ({
      ...YES,
      edits: {
        claims: { ...changing(report, 'Liver', null), ...changing(report, 'Attacks fell', { text }) },
      },
    });
    const { report } = await reviewed(edit, () => SHORTER);
    expect([having(report, 'Liver'), having(report, 'Attacks fell')]).toEqual([[], []]);
    expect(having(report, text)[0]).toMatchObject({ edited_by: 'admin (admin)' });
    expect(report.gaps).toContainEqual({
      reason: 'reviewer_edit',
      detail: expect.stringMatching(/^In an earlier draft: admin/),
    });
    expect(world.callsOf('deep_dive_report').at(-1).prompt).toContain('Do not say this, in any words');
  });

  it('is told all the feedback so far', async () => {
    await reviewed(
      () => SHORTER,
      () => ({ approved: false, feedback: 'Harms first.' }),
    );
    expect(world.callsOf('deep_dive_report').at(-1).prompt).toContain('Shorter, please. Harms first.');
  });

  it.each([
    ['written', 'deep_dive_report', () => SHORTER],
    ['checked', 'rule_verdicts', strikeLiver],
  ])('that cannot be %s gives way to the report before it', async (_, call, change) => {
    const shown = [];
    const { ending, report } = await reviewed(
      (payload) => {
        shown.push(payload);
        world.when(call, () => 'not JSON');
        return change(payload);
      },
      (payload) => shown.push(payload) && YES,
    );
    expect(shown[1]).toMatchObject({
      sha256: shown[0].sha256,
      notice: expect.stringContaining('could not be changed'),
    });
    expect([ending.status, report.claims]).toEqual(['complete', shown[0].report.claims]);
  });

  it('that only amends a partial one is partial too', async () => {
    const many = Array.from(
      { length: 30 },
      (_, index) => `Zorvatide eased migraine in ${index + 101} adults.`,
    );
    world.pubmed.find = () => [{ pmid: '77', title: 'Zorvatide in migraine', abstract: many.join(' ') }];
    world.model.script = ({ name, honest, sentences, items }) => {
      if (name === 'deep_dive_report') return { ...honest, findings: sentences.slice(0, 30) };
      return name === 'claim_verdicts' && items.some(({ id }) => id === 'C1') ? 'not JSON' : honest;
    };
    const { ending, report } = await reviewed(({ report: { claims } }) => ({
      ...YES,
      edits: { claims: { [claims[0].claim_id]: null } },
    }));
    expect([ending.status, report.status]).toEqual(['partial', 'partial']);
    expect(report.gaps.map(({ reason }) => reason)).toEqual(
      expect.arrayContaining(['step_failed', 'reviewer_edit']),
    );
  });
});

describe('a fork', () => {
  async function forked(changePlan, decider) {
    const parent = await runMission(world.client, { goal: GOAL, mission: 'deep_dive' }, decider);
    world.pubmed.terms.length = world.model.calls.length = 0;
    const { session_id } = await post(parent.session_id, 'fork', { at_seq: parent.ending.seq });
    const { events } = await follow(world.client, session_id, deciding('plan_approval', changePlan));
    return { session_id, events, report: await world.client.report(session_id) };
  }
  const editingPubmed =
    (query) =>
    ({ alternatives: [{ steps }] }) => ({
      ...YES,
      edits: { queries: { [steps.find(({ job }) => job.tool === 'pubmed_search').step_id]: query } },
    });

  it('runs an edited search, and has the workers read what it finds', async () => {
    await forked(editingPubmed('zorvatide pregnancy'));
    expect(world.pubmed.terms).toEqual([expect.stringContaining('pregnancy')]);
    expect(world.callsOf('data_extractor')[0].prompt).toContain('A paper on zorvatide pregnancy');
  });

  it('gives up what only a dropped search had found', async () => {
    const { session_id, events, report } = await forked(editingPubmed(null));
    const [{ source_ids }] = ofType(events, 'inheritance_dropped');
    expect(source_ids).toHaveLength(1);
    await expect(world.client.source(session_id, source_ids[0])).rejects.toMatchObject({ code: 'not_found' });
    expect(report.search_log.filter(({ tool }) => tool === 'pubmed_search')).toEqual([]);
  });

  it('runs the searches of a plan that was made anew', async () => {
    await forked(() => {
      world.when('plan', ({ honest }) =>
        JSON.parse(JSON.stringify(honest).replaceAll(GOAL, 'zorvatide pregnancy')),
      );
      return { approved: false, feedback: 'Look at pregnancy.' };
    });
    expect(world.pubmed.terms).toEqual([expect.stringContaining('pregnancy')]);
  });

  it('keeps the guidance that its parent was given', async () => {
    await forked(undefined, async ({ checkpoint_type, session_id }) => {
      if (checkpoint_type === 'plan_approval')
        await post(session_id, 'steer', { message: 'Older adults first.' });
      return YES;
    });
    expect(world.callsOf('deep_dive_report')[0].prompt).toContain('Older adults first.');
  });
});
