import { generateKeyPairSync } from 'node:crypto';
import { verifyBundle } from '@warrant/report';
import { addDocument, eventually, follow, runMission } from '@warrant/testing';
import { markdownOf, reaches, TRIAL } from './mission.fixture.js';
import {
  approvedWatch,
  asked,
  bottomLine,
  claimsCiting,
  createWatch,
  GOAL,
  headings,
  NCT,
  readWatch,
  rowsOf,
  runAgain,
  SET_ID,
  tell,
  untilChecked,
  untilWatch,
  useWatchedWorld,
} from './watches.fixture.js';

const world = useWatchedWorld({ extractive: true });

const retract = () => (world.pubmed.papers[0].retracted = true);
const auditOf = async (client) => (await client.json('GET', '/api/audit?limit=200')).items;

describe('a watch on a mission', () => {
  it('tells of a retraction and of posted results, of nothing else, and only once', async () => {
    const { client } = world;
    await client.json('PUT', '/api/webhook', { url: world.hooks.url });
    const { watch, first } = await approvedWatch(client);
    const before = await client.report(first.session_id);
    retract();
    world.facts.hasResults = true;

    const second = await runAgain(client, watch);
    const report = await client.report(second.session_id);
    expect([asked(first), asked(second)]).toEqual([['plan_approval', 'final_review'], ['final_review']]);
    expect(bottomLine(report)).toMatch(/1 paper was retracted and 1 trial posted results\./);
    expect(report.sources.map(({ identifiers }) => identifiers)).toEqual([{ pmid: '9000001' }, { nct: NCT }]);
    expect(report.claims.map(({ text }) => text)).toEqual([
      expect.stringContaining('31 flares in Zorvastatin and 58 flares in Placebo'),
    ]);
    const affected = [...claimsCiting(before, '9000001'), ...claimsCiting(before, NCT)];
    expect(rowsOf(report, 'affected').map(([{ text }]) => text)).toEqual(affected.map(({ text }) => text));
    expect(report.gaps.map(({ reason }) => reason)).toEqual(['search_empty', 'not_checked']);
    expect(report.status).toBe('complete');

    const third = await client.report((await runAgain(client, watch)).session_id);
    expect(headings(third)).toEqual(['Bottom line']);
    expect(bottomLine(third)).toMatch(/^Nothing has changed .* unchanged: 3 cited sources\.$/);

    const { runs } = await untilWatch(client, watch, ({ last_run }) => last_run.changes);
    expect(runs.map(({ changes }) => changes)).toEqual([{}, { retracted: 1, results_posted: 1 }, null]);
    expect(runs.map(({ compared_with }) => compared_with)).toEqual([
      second.session_id,
      first.session_id,
      null,
    ]);
    const news = () => world.told.filter(({ type }) => !type.startsWith('hitl_'));
    await eventually('the webhook', () => news().length === 2);
    expect(news()).toEqual(
      expect.arrayContaining([
        expect.objectContaining({ type: 'watch_changes', session_id: second.session_id }),
        expect.objectContaining({
          type: 'report_stale',
          session_id: first.session_id,
          claim_ids: affected.map(({ claim_id }) => claim_id),
        }),
      ]),
    );
  });

  it('repeats the queries as they were edited, on record, and lets no fork borrow the approval', async () => {
    const { client } = world;
    const { watch, first } = await approvedWatch(client, {}, async ({ checkpoint_type, checkpoint_id }) => {
      if (checkpoint_type !== 'plan_approval') return { approved: true };
      const { steps } = (await client.approval(checkpoint_id)).payload.alternatives[0];
      const { step_id } = steps.find(({ job }) => job.tool === 'pubmed_search');
      return { approved: true, edits: { queries: { [step_id]: 'zorvastatin liver' } } };
    });
    const second = await runAgain(client, watch);

    expect(world.pubmed.terms).toEqual(['zorvastatin liver', 'zorvastatin liver']);
    expect((await readWatch(client, watch)).approval.queries).toContainEqual({
      tool: 'pubmed_search',
      query: 'zorvastatin liver',
    });
    const standing = { watch_id: watch.watch_id, approved_in: first.session_id, by: watch.owner };
    expect(second.events[0].standing).toMatchObject(standing);
    const entries = (await auditOf(client)).filter(({ action }) => action.startsWith('watch.'));
    expect(entries.map(({ action }) => action).sort()).toEqual([
      'watch.approved',
      'watch.created',
      'watch.ran',
      'watch.ran',
      'watch.triggered',
    ]);
    expect(entries.at(-1).standing_approval).toMatchObject(standing);

    const fork = await client.json('POST', `/api/sessions/${second.session_id}/fork`, { at_seq: 1 });
    expect(asked(await follow(client, fork.session_id))).toEqual(['plan_approval', 'final_review']);
  });

  it('approves nothing but the plan', async () => {
    const { watch } = await approvedWatch(world.client, { autonomy: 'strict' });
    expect(asked(await runAgain(world.client, watch))).toEqual(['tool_approval', 'final_review']);
  });

  it('replaces a run that nobody reviewed, and compares with the last released report', async () => {
    const { client } = world;
    const { watch, first } = await approvedWatch(client);
    retract();
    const unread = (await tell(client, watch, 'run')).last_run.session_id;
    await reaches(client, unread, 'awaiting_approval');

    const third = await runAgain(client, watch);
    expect(await client.session(unread)).toMatchObject({
      status: 'cancelled',
      reason: 'Cancelled by the next run of its watch.',
    });
    expect(bottomLine(await client.report(third.session_id))).toContain('1 paper was retracted');
    expect((await readWatch(client, watch)).last_run.compared_with).toBe(first.session_id);
  });

  it('runs the whole mission again, on the approved calls, until a report is released', async () => {
    const { client } = world;
    const { watch } = await approvedWatch(client, {}, ({ checkpoint_type }) => ({
      approved: checkpoint_type === 'plan_approval',
    }));
    const second = await runAgain(client, watch);
    expect(asked(second)).toEqual(['final_review']);
    expect((await client.report(second.session_id)).mission).toBe('deep_dive');
  });

  it('finds what no search returns any more, lists what is new, and goes on doing so after a quiet run', async () => {
    const { client, facts, pubmed } = world;
    const { watch, first } = await approvedWatch(client);
    await runAgain(client, watch);
    retract();
    Object.assign(facts, {
      searchable: false,
      boxed: 'Zorvastatin can cause liver failure and pancreatitis.',
    });
    pubmed.find = () => [
      {
        pmid: '9000003',
        title: 'Zorvastatin in older adults with gout',
        abstract: 'Zorvastatin reduced gout flares by 12% in 90 older adults.',
      },
    ];

    const { session_id } = await runAgain(client, watch);
    const report = await client.report(session_id);
    expect(bottomLine(report)).toContain(
      '1 paper was retracted, 1 label changed and 1 source was newly found.',
    );
    expect(rowsOf(report, 'labels')[0][0].text).toBe('Zorvastatin can cause liver failure.');
    expect(claimsCiting(report, '9000003')[0].text).toContain('12% in 90 older adults');
    const { changes } = await untilChecked(client, first.session_id, ({ stale }) => stale);
    const warned = claimsCiting(await client.report(first.session_id), SET_ID).filter(({ text }) =>
      text.includes('liver failure'),
    );
    expect(changes.find(({ kind }) => kind === 'label_changed').claim_ids).toEqual(
      warned.map(({ claim_id }) => claim_id),
    );
  });

  it('does not widen its search to the library when its documents are deleted', async () => {
    const { client } = world;
    const text = TRIAL.replaceAll('orvatide', 'orvastatin');
    const { document_id } = await addDocument(client, 'trial.md', text);
    await addDocument(client, 'other.md', text.replace('41%', '14%').replace('a randomised', 'another'));
    const { watch } = await approvedWatch(client, { document_ids: [document_id] });
    await client.json('DELETE', `/api/documents/${document_id}`);

    const report = await client.report((await runAgain(client, watch)).session_id);
    expect(headings(report)).toEqual(['Bottom line', 'Not checked']);
    expect(bottomLine(report)).toMatch(
      /^In what could be checked, nothing .* Could not be checked: 1 cited source\.$/,
    );
  });
});

describe('a watch that follows a report', () => {
  async function followed() {
    const { client } = world;
    const { session_id } = await runMission(client, { goal: GOAL, mission: 'deep_dive' });
    world.pubmed.terms.length = 0;
    return { client, session_id, signed: await client.report(session_id) };
  }

  it('marks it stale for every reader, before any review, and leaves what was signed intact', async () => {
    const { client, session_id, signed } = await followed();
    retract();
    const watch = await createWatch(client, { session_id });

    const freshness = await untilChecked(client, session_id);
    const claim_ids = claimsCiting(signed, '9000001').map(({ claim_id }) => claim_id);
    expect(freshness).toMatchObject({
      stale: true,
      unchecked: [],
      changes: [{ kind: 'retracted', claim_ids, found_by: watch.last_run.session_id }],
    });
    expect((await readWatch(client, watch)).last_run.status).toBe('awaiting_approval');
    expect(world.pubmed.terms).toEqual([]);
    expect(await client.report(session_id)).toEqual({ ...signed, freshness });

    const markdown = await markdownOf(client, session_id);
    expect(markdown).toMatch(/STALE:\*\* Retracted: reference \d, “Safety of zorvastatin/);
    expect(markdown.match(/\*\*Stale:\*\*/g)).toHaveLength(claim_ids.length);
    expect(Buffer.from(await client.exportReport(session_id, 'ris')).toString()).toContain(
      'RETRACTED: Safety of',
    );
    const bundle = await client.exportReport(session_id, 'bundle');
    const stranger = generateKeyPairSync('ed25519').publicKey.export({ type: 'spki', format: 'pem' });
    expect(verifyBundle(bundle, stranger).faults).toEqual([
      expect.stringContaining(`the key ${verifyBundle(bundle).fingerprint} signed it`),
    ]);
    expect(verifyBundle(bundle)).toMatchObject({
      faults: [],
      report: signed,
    });

    await runAgain(client, watch);
    await client.json('DELETE', `/api/watches/${watch.watch_id}`);
    expect((await client.session(session_id)).freshness.changes).toEqual(freshness.changes);
  });

  it('calls a source that did not answer unchecked, and finds its change later', async () => {
    const { client, session_id, signed } = await followed();
    Object.assign(world.facts, { down: 'studies', hasResults: true });
    const watch = await createWatch(client, { session_id });
    const run = await follow(client, watch.last_run.session_id);

    const report = await client.report(run.session_id);
    expect(report.status).toBe('partial');
    expect(rowsOf(report, 'unchecked').map((row) => row.map(({ text }) => text))).toEqual([
      ['Zorvastatin in recurrent gout', 'A call to clinical_trial_search failed, or was not run.'],
    ]);
    const { source_id } = signed.sources.find(({ kind }) => kind === 'trial');
    expect(await untilChecked(client, session_id)).toMatchObject({ stale: false, unchecked: [source_id] });
    expect(await markdownOf(client, session_id)).toContain('Not checked, so nothing is known of reference');

    world.facts.down = undefined;
    await runAgain(client, watch);
    expect(await untilChecked(client, session_id, ({ stale }) => stale)).toMatchObject({
      unchecked: [],
      changes: [{ source_id, kind: 'results_posted' }],
    });
  });
});
