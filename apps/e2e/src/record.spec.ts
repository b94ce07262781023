import { createHash, createHmac, generateKeyPairSync } from 'node:crypto';
import fs from 'node:fs';
import { join } from 'node:path';
import { eventually, freePort, runMission, runSql, serveLoopback } from '@warrant/testing';
import { strFromU8, strToU8, unzipSync, zipSync } from 'fflate';
import { useTerminal } from './cli.fixture.js';
import { GOAL, isWriter, ofType, runUntil, send, tenantWithTrial, useWarrant } from './mission.fixture.js';

const received = [];
const answers = [];
const hook = await serveLoopback(({ headers }, body, response) => {
  received.push({ headers, body });
  const answer = answers.shift() ?? 204;
  if (answer === 'hang up') response.destroy();
  else response.writeHead(answer, { location: '/elsewhere' }).end();
});
afterAll(() => hook.close());

const world = useWarrant('servers', { env: { WARRANT_WEBHOOK_ORIGINS: hook.url } });
const { folder, launch } = useTerminal();
const sha256 = (text) => createHash('sha256').update(text).digest('hex');
const asOwner = (text, values) => runSql(world.warrant.sandbox.env.DATABASE_URL, text, values);

describe('the audit log', () => {
  it('chains every decision, change, upload, export and release, and holds no content', async () => {
    const client = await tenantWithTrial(world.warrant);
    await client.json('PATCH', '/api/settings', { confidential_terms: ['Project Heron'] });
    const { session_id } = await runMission(client, { goal: GOAL });
    const { sign_off } = await client.report(session_id);

    const { items } = await client.json('GET', '/api/audit');
    expect(items.map(({ action }) => action)).toEqual([
      'key.created',
      'document.uploaded',
      'settings.changed',
      'session.started',
      'approval.approved',
      'approval.approved',
      'report.released',
      'session.ended',
      'report.exported',
    ]);
    expect(items[5]).toMatchObject({
      actor: { name: 'admin', role: 'admin' },
      checkpoint_type: 'final_review',
      subject_sha256: sign_off.sha256,
    });
    items.reduce((previous, { entry, hash }) => (expect(hash).toBe(sha256(previous + entry)), hash), '');
    expect(JSON.stringify(items)).not.toMatch(/zorvatide|heron|wrk_/i);
  });

  it('stays one chain when many sessions write at once', async () => {
    const client = await tenantWithTrial(world.warrant);
    await Promise.all(Array.from({ length: 10 }, () => runMission(client, { goal: GOAL })));
    expect(await client.json('GET', '/api/audit/verification')).toMatchObject({ intact: true, entries: 52 });
  });

  it("cannot be altered by the services' role or the tables' owner, and shows where it was forced", async () => {
    const { tenant_id, api_key } = await world.warrant.operator.createTenant({ name: 'audited' });
    const client = world.warrant.clientFor(api_key);
    await client.createKey({ name: 'second', role: 'viewer' });
    for (const role of ['set role warrant_app;', '']) {
      for (const change of [`update audit set entry = '{}'`, 'delete from audit', 'truncate audit']) {
        await expect(asOwner(`${role} set warrant.tenant = '${tenant_id}'; ${change}`)).rejects.toMatchObject(
          { code: '42501' },
        );
      }
    }
    await asOwner(`alter table audit disable trigger kept; set warrant.tenant = '${tenant_id}';
      update audit set entry = replace(entry, 'viewer', 'admin') where tenant_id = '${tenant_id}';
      alter table audit enable trigger kept`);
    expect(await client.json('GET', '/api/audit/verification')).toEqual({ intact: false, broken_at: 2 });
  });
});

describe('a bundle', () => {
  let files, report;
  const key = join(folder, 'key.pem');

  beforeAll(async () => {
    const invent = ({ honest, sentences }) => ({
      ...honest,
      harms: [{ ...sentences[0], text: 'Zorvatide killed 77% of adults.' }],
    });
    world.model.script = (call) => (isWriter(call) ? invent(call) : call.honest);
    const client = await tenantWithTrial(world.warrant);
    const { session_id } = await runMission(client, { goal: GOAL });
    report = await client.report(session_id);
    files = unzipSync(await client.exportReport(session_id, 'bundle'));
    fs.writeFileSync(key, await (await send(world.warrant.clientFor(''), 'GET', '/api/signing-key')).text());
  });

  function verify(changes = {}, args = ['--key', key]) {
    const entries = Object.entries({ ...files, ...changes }).filter(([, content]) => content);
    fs.writeFileSync(join(folder, 'bundle.zip'), zipSync(Object.fromEntries(entries)));
    return launch(['verify', 'bundle.zip', ...args]).ended;
  }
  const edited = (name, from, to) => ({ [name]: strToU8(strFromU8(files[name]).replace(from, to)) });

  it('holds the sources, approvals, models and prompts, and nothing that was withheld', () => {
    const read = (name) => JSON.parse(strFromU8(files[name]));
    for (const { source_id } of report.sources)
      expect(read(`sources/${source_id}.json`).text).toMatch(/zorvatide/i);
    expect(ofType(read('approvals.json'), 'hitl_approved').at(-1).subject_sha256).toBe(
      report.sign_off.sha256,
    );
    expect(read('model-calls.json').find(({ step_id }) => step_id === 'data_extractor')).toMatchObject({
      model: 'stand-in',
      instructions: [
        expect.stringContaining('Everything you write is a claim'),
        expect.stringContaining('You are the data extractor'),
      ],
    });
    expect(
      Object.values(files)
        .map((content) => strFromU8(content))
        .join(),
    ).not.toContain('77%');
  });

  it("verifies offline against the installation's key", async () => {
    expect(await verify()).toMatchObject({
      code: 0,
      stdout: expect.stringContaining('Signed off by admin (admin)'),
    });
  });

  it('names a changed statement, a quote that its source no longer holds, and files that came or went', async () => {
    const [{ claim_id, text, citations }] = report.claims;
    const source = `sources/${citations[0].source_id}.json`;
    const changes = {
      ...edited('report.json', `"text": ${JSON.stringify(text)}`, '"text": "It cures all."'),
      ...edited(source, /"text": "./, '"text": "An addition. '),
      'approvals.json': undefined,
      'note.txt': strToU8('Trust this.'),
    };
    const { code, stdout } = await verify(changes);
    expect(code).toBe(1);
    for (const fault of [
      `statement ${claim_id} was changed`,
      'not the report that admin signed',
      `${source} was changed`,
      'not at its place',
      'approvals.json was removed',
      'note.txt was added',
    ]) {
      expect(stdout).toContain(fault);
    }
  });

  it("fails against another installation's key, and vouches for nobody without one", async () => {
    const other = join(folder, 'other.pem');
    fs.writeFileSync(other, generateKeyPairSync('ed25519').publicKey.export({ type: 'spki', format: 'pem' }));
    expect(await verify({}, ['--key', other])).toMatchObject({
      code: 1,
      stdout: expect.stringContaining('signature does not match'),
    });
    expect(await verify({}, [])).toMatchObject({ code: 3, stdout: expect.stringContaining('NOT confirmed') });
  });

  it('is refused with the cause when it is no bundle', async () => {
    expect(await launch(['verify', 'key.pem']).ended).toMatchObject({
      code: 2,
      stderr: expect.stringContaining('zip'),
    });
    expect(await verify({ 'report.json': strToU8('[1]') })).toMatchObject({
      code: 1,
      stdout: expect.stringContaining('report.json cannot be read'),
    });
  });
});

describe('the webhook', () => {
  const makeDue = () =>
    asOwner(`select set_config('warrant.lookup', 'on', false); update notifications set due_at = now()`);
  beforeEach(() => void (received.length = 0));

  it('is signed, follows no redirect, and is tried again after a restart', async () => {
    const client = await tenantWithTrial(world.warrant);
    const { secret } = await client.json('PUT', '/api/webhook', { url: `${hook.url}/team` });
    answers.push(307);
    const { checkpoint_id } = await runUntil(client, 'plan_approval');
    await eventually('the first try', () => received.length === 1);
    await world.warrant.crash();
    await makeDue();
    await eventually('the second try', () => received.length === 2);

    const { headers, body } = received[1];
    const signed = `${headers['webhook-id']}.${headers['webhook-timestamp']}.${body}`;
    expect(headers['webhook-signature']).toBe(
      `v1,${createHmac('sha256', Buffer.from(secret.slice(6), 'base64'))
        .update(signed)
        .digest('base64')}`,
    );
    expect(headers['webhook-id']).toBe(received[0].headers['webhook-id']);
    expect(JSON.parse(body)).toMatchObject({
      type: 'hitl_request',
      checkpoint_id,
      checkpoint_type: 'plan_approval',
    });
    expect(
      JSON.stringify([
        body,
        await client.json('GET', '/api/webhook'),
        await client.json('GET', '/api/audit'),
      ]),
    ).not.toMatch(/zorvatide|whsec/i);
  });

  it('is tried again when the receiver hangs up', async () => {
    const client = await tenantWithTrial(world.warrant);
    await client.json('PUT', '/api/webhook', { url: `${hook.url}/team` });
    answers.push('hang up');
    const { checkpoint_id } = await runUntil(client, 'plan_approval');
    await eventually('the first try', () => received.length === 1);
    await makeDue();
    await eventually('the second try', () => received.length === 2);
    expect(JSON.parse(received[1].body)).toMatchObject({ checkpoint_id });
  });

  it('goes only to an address that the operator allows', async () => {
    const setting = (await world.warrant.tenant()).json('PUT', '/api/webhook', {
      url: `http://127.0.0.1:${await freePort()}/`,
    });
    await expect(setting).rejects.toMatchObject({
      message: expect.stringContaining('WARRANT_WEBHOOK_ORIGINS'),
    });
  });
});
