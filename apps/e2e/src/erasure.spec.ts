import { addDocument, Calling, eventually, follow, runMission } from '@warrant/testing';
import { everythingOf, rowsIn, sqlIn, tenantIdOf } from './data.fixture.js';
import {
  gate,
  GOAL,
  isWriter,
  keyFor,
  runUntil,
  send,
  tenantWithTrial,
  useWarrant,
} from './mission.fixture.js';

const world = useWarrant('servers');
let client, tenant_id, sql;

beforeEach(async () => {
  client = await tenantWithTrial(world.warrant);
  [tenant_id, sql] = [await tenantIdOf(client), sqlIn(world.warrant)];
});

const erase = (session_id, by = client) => by.json('DELETE', `/api/sessions/${session_id}`);
const everything = () => everythingOf(world.warrant, tenant_id);
const blobs = async () =>
  (await sql('select hash from blobs where tenant_id = $1 order by 1', [tenant_id])).map(({ hash }) => hash);
const rows = () => rowsIn(world.warrant.sandbox.env.DATABASE_URL, tenant_id);
const tablesWith = (lines) => [...new Set(lines.map((row) => row.split(' ')[0]))];

/** As if the holds had lapsed and the next visit were due. */
async function housekeeping() {
  await sql(`update blob_holds set held_at = held_at - interval '2 hours' where tenant_id = $1`, [tenant_id]);
  await sql('update tenants set tidy_at = now() where tenant_id = $1', [tenant_id]);
  const waiting = `select from tenants where tenant_id = $1 and tidy_at < now() + interval '1 hour'`;
  await eventually('housekeeping', async () => (await sql(waiting, [tenant_id])).length === 0);
}

describe('erasing a session', () => {
  it('leaves nothing of what it was told or found, and an audit log that verifies', async () => {
    const before = await blobs();
    const { session_id, checkpoint_id } = await runUntil(client, 'plan_approval', {
      goal: `${GOAL} Ask Quillfeather.`,
    });
    await client.json('POST', `/api/sessions/${session_id}/steer`, { message: 'Think of Quillfeather.' });
    await client.decide(checkpoint_id, { approved: true, feedback: 'Quillfeather agrees.' });
    await follow(client, session_id);
    expect(await everything()).toMatch(/Quillfeather/);

    await erase(session_id);
    expect(await everything()).not.toMatch(/Quillfeather|Liver injury/);
    expect(await blobs()).toEqual(before);
    expect(tablesWith((await rows()).filter((row) => row.includes(session_id)))).toEqual([
      'audit',
      'erased_sessions',
    ]);
    for (const part of ['', '/report', '/stream', '/trace', '/memory', '/sources/S1'])
      expect((await send(client, 'GET', `/api/sessions/${session_id}${part}`)).status).toBe(404);
    expect(await client.json('GET', '/api/audit/verification')).toMatchObject({ intact: true });
    expect((await client.json('GET', '/api/audit')).items.at(-1)).toMatchObject({
      action: 'session.erased',
      session_id,
    });
  });

  it('spares what a fork uses, until that goes too', async () => {
    const { session_id, events } = await runMission(client, { goal: GOAL });
    const at_seq = events.find(({ checkpoint_type }) => checkpoint_type === 'final_review').seq - 1;
    const fork = await client.json('POST', `/api/sessions/${session_id}/fork`, { at_seq });
    await follow(client, fork.session_id);
    const [document] = (await client.json('GET', '/api/documents')).items;
    const before = await blobs();
    await erase(session_id);
    await client.json('DELETE', `/api/documents/${document.document_id}`);
    await housekeeping();

    const [named, after] = [(await rows()).filter((row) => !row.startsWith('audit ')).join(), await blobs()];
    expect(before.filter((hash) => named.includes(hash))).toEqual(after);
    await world.warrant.crash();
    const { claims } = await client.report(fork.session_id);
    expect(claims).not.toEqual([]);
    for (const { source_id, start, end, quote } of claims.flatMap(({ citations }) => citations))
      expect((await client.source(fork.session_id, source_id)).text.slice(start, end)).toBe(quote);
    await erase(fork.session_id);
    expect(await blobs()).toEqual([]);
  });

  it('takes nothing from sessions that are storing the same content meanwhile', async () => {
    const lane = async () => {
      for (let round = 0; round < 3; round++) {
        const { session_id, events } = await runMission(client, { goal: GOAL });
        expect(events.at(-1).status).toBe('complete');
        const stored = new Set(await blobs());
        const named = JSON.stringify(events).match(/(?<="(brief|output|trace|snapshot|report)":")\w{64}/g);
        expect(named.filter((hash) => !stored.has(hash))).toEqual([]);
        await erase(session_id);
      }
    };
    await Promise.all([lane(), lane(), lane()]);
  });

  it('is for its owner or a reviewer, once it has ended, and its id is never used again', async () => {
    const { session_id } = await client.start({ goal: GOAL }, 'once');
    await expect(erase(session_id)).rejects.toThrow('Cancel it first');
    await client.cancel(session_id);
    await expect(erase(session_id, await keyFor(world.warrant, client, 'analyst'))).rejects.toMatchObject({
      status: 403,
    });
    await erase(session_id, await keyFor(world.warrant, client, 'reviewer'));
    await expect(client.start({ goal: GOAL }, 'once')).rejects.toMatchObject({ status: 409 });
  });
});

it('erases what is past its retention, but no session that has not ended', async () => {
  const [old, recent] = [
    await runMission(client, { goal: `${GOAL} Ask Quillfeather.` }),
    await runMission(client, { goal: GOAL }),
  ];
  const waiting = await runUntil(client, 'final_review');
  await sql(`update sessions set updated_at = now() - interval '31 days' where session_id = any ($1)`, [
    [old.session_id, waiting.session_id],
  ]);
  await addDocument(client, 'new.txt', 'Zorvatide is new.');
  await sql(`update documents set uploaded_at = now() - interval '91 days' where tenant_id = $1`, [
    tenant_id,
  ]);
  const kept = await addDocument(client, 'new.txt', 'Zorvatide is new.');
  await client.json('PATCH', '/api/settings', { retention_days: { sessions: 30 } });
  const settings = await client.json('PATCH', '/api/settings', { retention_days: { documents: 90 } });
  expect(settings.retention_days).toEqual({ sessions: 30, documents: 90 });
  await housekeeping();

  const listed = async (what, id) => (await client.json('GET', `/api/${what}`)).items.map((item) => item[id]);
  expect(await listed('sessions', 'session_id')).toEqual([waiting.session_id, recent.session_id]);
  expect(await listed('documents', 'document_id')).toEqual([kept.document_id]);
  expect(await everything()).not.toContain('Quillfeather');
  expect((await follow(client, waiting.session_id)).events.at(-1).status).toBe('complete');
});

it("keeps a watch's last report past its retention, since the next run compares with it", async () => {
  await client.json('POST', '/api/watches', {
    goal: GOAL,
    mission: 'deep_dive',
    cron: '0 0 1 1 *',
    timezone: 'UTC',
  });
  const listed = async () =>
    (await client.json('GET', '/api/sessions')).items.map(({ session_id }) => session_id);
  const { session_id } = await follow(
    client,
    await eventually('the first run', async () => (await listed())[0]),
  );
  await runMission(client, { goal: GOAL });
  await sql(`update sessions set updated_at = now() - interval '31 days' where tenant_id = $1`, [tenant_id]);
  await client.json('PATCH', '/api/settings', { retention_days: { sessions: 30 } });
  await housekeeping();
  expect(await listed()).toEqual([session_id]);
});

it('lets a conversation go on, no wider than it was, after its document is deleted', async () => {
  const { document_id } = await addDocument(client, 'own.txt', 'Zorvatide is sold in tins.');
  const say = async (body) => (await send(client, 'POST', '/api/chat/messages', { body })).text();
  const [, conversation_id] = /"conversation_id":"(.+?)"/.exec(
    await say({ content: GOAL, document_ids: [document_id] }),
  );
  await client.json('DELETE', `/api/documents/${document_id}`);
  world.model.script = ({ honest, name, results }) =>
    name.startsWith('chat') && results.length === 0
      ? new Calling([['rag_search', { query: 'zorvatide gout' }]])
      : honest;
  const stream = await say({ content: GOAL, conversation_id });
  expect(stream).toMatch(/"tool":"rag_search","status":"empty".*session_complete/s);
});

it('erases a tenant in the middle of its work, with what lands late, and no other', async () => {
  const other = await tenantWithTrial(world.warrant);
  const theirs = await runMission(other, { goal: GOAL });
  const [reached, held] = [gate(), gate()];
  world.model.script = async (call) => {
    if (isWriter(call)) await (reached.open(), held.opened);
    return call.honest;
  };
  const { session_id, checkpoint_id } = await runUntil(client, 'plan_approval');
  await client.decide(checkpoint_id, { approved: true });
  await reached.opened;
  const stream = await send(client, 'GET', `/api/sessions/${session_id}/stream`);
  const { entries, head } = await client.json('GET', '/api/audit/verification');

  const { operator } = world.warrant;
  expect((await operator.json('DELETE', `/api/tenants/${tenant_id}`)).audit).toEqual({ entries, head });
  held.open();
  await stream.text();
  await expect(client.session(session_id)).rejects.toMatchObject({ status: 401 });
  await expect(operator.json('GET', `/api/tenants/${tenant_id}`)).rejects.toMatchObject({ status: 404 });
  expect(tablesWith(await rows()).filter((table) => !table.startsWith('blob'))).toEqual(['tenants']);

  await sql(`update tenants set erased_at = erased_at - interval '2 hours' where tenant_id = $1`, [
    tenant_id,
  ]);
  await housekeeping();
  expect(await rows()).toEqual([]);
  expect((await other.report(theirs.session_id)).claims).not.toEqual([]);
  expect(await other.json('GET', '/api/audit/verification')).toMatchObject({ intact: true });
});
