import fs from 'node:fs';
import { join } from 'node:path';
import { Problem } from '@warrant/contracts';
import { eventually, serveLoopback } from '@warrant/testing';
import { useTerminal } from './cli.fixture.js';
import { GOAL, TRIAL, useWarrant } from './mission.fixture.js';

const world = useWarrant('servers');
const { folder, launch } = useTerminal();
const write = (name, text) => fs.writeFileSync(join(folder, name), text);
write('trial.md', TRIAL);

let client, env;
beforeEach(async () => {
  client = await world.warrant.tenant();
  env = { WARRANT_URL: client.connection.url, WARRANT_API_KEY: client.connection.key };
});

const attempt = (...args) => launch(args, { env, input: '' }).ended;
async function warrant(...args) {
  const { code, stdout, stderr } = await attempt(...args);
  if (code !== 0) throw new Error(`It exited with ${code}: ${stderr}`);
  return stdout.trimEnd();
}
const json = async (...args) => JSON.parse(await warrant(...args, '--json'));
const nextApproval = async () =>
  (await eventually('a request', async () => (await client.pendingApprovals()).items[0])).checkpoint_id;

it('takes a session from its start to its report, and then watches the report', async () => {
  const id = await warrant('session', 'start', GOAL, '--files', 'trial.md');
  const following = attempt('session', 'follow', id, '--json');

  await warrant('approval', 'reject', await nextApproval(), '--feedback', 'Look at the kidneys too.');
  const plan = await nextApproval();
  expect(await warrant('approval', 'list')).toMatch(
    new RegExp(`^${plan}\tplan_approval\tpending\t\\S+\t${id}$`),
  );
  expect(await warrant('approval', 'view', plan)).toMatch(/Goal .*zorvatide.*Plan 1\..*pubmed_search/is);
  expect(await attempt('approval', 'approve', plan, '--plan', '9')).toMatchObject({ code: 2 });
  await warrant('approval', 'approve', plan, '--plan', '1');
  await warrant('approval', 'approve', await nextApproval(), '--unattended');

  const { code, stdout } = await following;
  const events = stdout
    .trimEnd()
    .split('\n')
    .map((line) => JSON.parse(line));
  expect([code, events.at(-1)]).toMatchObject([0, { type: 'session_complete', seq: events.length }]);
  expect(world.model.calls.some(({ prompt }) => prompt.includes('kidneys'))).toBe(true);
  expect(await json('session', 'list', '--status', 'complete')).toEqual([await client.session(id)]);
  expect(await warrant('session', 'report', id)).toMatch(/41%.*## References/s);
  const path = await warrant('session', 'report', id, '-o', 'report.json');
  expect(JSON.parse(fs.readFileSync(path)).sign_off.unattended).toBe(true);

  const watch = await warrant('watch', 'create', '--session', id, '--cron', '@daily');
  expect(await json('watch', 'pause', watch)).toMatchObject({ session_id: id, status: 'paused' });
  await warrant('watch', 'delete', watch, '--yes');
  expect(await json('watch', 'list')).toEqual([]);
});

it('gives the outcome of a run as JSON, with no progress unless there is a terminal', async () => {
  const { stdout, stderr } = await attempt('run', GOAL, '--files', 'trial.md', '--yes', '--json');
  expect(JSON.parse(stdout)).toEqual({
    session_id: (await client.sessions()).items[0].session_id,
    status: 'complete',
    reason: null,
    paths: [expect.stringMatching(/warrant-report-\w+\.md$/)],
  });
  expect(stderr).not.toContain('…');
});

it('lets no escape through, and no text pass for a row, while JSON keeps every character', async () => {
  const hostile = 'Gout\x1b]0;title\x07\x9b2J\u202e\r\nforged\trow';
  const { session_id } = await client.start({ goal: hostile });
  write('hostile.txt', `Zorvatide ${hostile}`);
  const document = await warrant('document', 'add', 'hostile.txt');
  const outputs = await Promise.all([
    warrant('session', 'list'),
    warrant('session', 'view', session_id, '--json'),
    warrant('approval', 'view', await nextApproval()),
    warrant('document', 'text', document),
    attempt(hostile).then(({ stderr }) => stderr),
  ]);
  for (const output of outputs) {
    expect(output).toContain('forged');
    expect(output).not.toMatch(/[^\P{Cc}\n\t]|\u202e/u);
  }
  expect(outputs[0].split(/[\t\n]/)).toHaveLength(5);
  expect(JSON.parse(outputs[1]).goal).toBe(hostile);
});

it('makes a key that has its role alone, and revokes it only when that is confirmed', async () => {
  const { key_id, api_key } = await json('key', 'create', 'Safety desk', '--role', 'viewer');
  const viewer = world.warrant.clientFor(api_key);
  expect(await attempt('key', 'revoke', key_id)).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('--yes'),
  });
  expect(await viewer.me()).toMatchObject({ name: 'Safety desk', role: 'viewer' });
  await warrant('key', 'revoke', key_id, '--yes');
  await expect(viewer.me()).rejects.toMatchObject({ code: 'unauthenticated' });
});

it('lists across pages, and says when it stops short', async () => {
  for (let count = 0; count < 205; count++) await client.createKey({ name: `${count}`, role: 'viewer' });
  const { stdout, stderr } = await attempt('key', 'list', '--limit', '203');
  expect(new Set(stdout.trimEnd().split('\n')).size).toBe(203);
  expect(stderr).toContain('more than 203');
});

it('reads .env as Windows saves it, and lets the environment win', async () => {
  write(
    '.env',
    `\ufeffWARRANT_URL=${env.WARRANT_URL}\r\n# A comment\r\n  \r\nWARRANT_API_KEY="${env.WARRANT_API_KEY}"\r\n`,
  );
  try {
    env = {};
    expect(await warrant('mission', 'view', 'critique')).toMatch(/draft \(document; needed\)/);
    env = { WARRANT_API_KEY: 'another' };
    expect(await attempt('mission', 'list')).toMatchObject({ code: 1, stdout: '' });
    write('.env', `WARRANT_MCP_SERVERS='{"a": {"command": "true", "tools": ["b"]}}'`);
    expect((await attempt('mission', 'list')).stderr).toContain('may not name an MCP program');
  } finally {
    fs.rmSync(join(folder, '.env'));
  }
});

it.each([
  ['session', 'list'],
  ['run', GOAL, '--yes'],
])('never joins shared servers with services of its own, for %s', async (...args) => {
  env = world.warrant.sandbox.env;
  expect(await attempt(...args)).toEqual({
    code: 2,
    stdout: '',
    stderr: expect.stringContaining('WARRANT_URL'),
  });
  expect((await world.warrant.operator.tenants()).items.map(({ name }) => name)).not.toContain('local');
});

describe('fifty files arrive once each', () => {
  const files = Array.from({ length: 50 }, (_, number) => `note-${number}.md`);
  for (const name of files) write(name, `Zorvatide is described in ${name}.`);

  async function expectAll({ code, stdout }) {
    const { items } = await client.documents({ limit: 200 });
    expect([code, items.map(({ status }) => status)]).toEqual([0, files.map(() => 'ready')]);
    expect(stdout.trimEnd().split('\n').sort()).toEqual(items.map(({ document_id }) => document_id).sort());
  }

  it('through a rate limit at the thirtieth', async () => {
    // A real one would last a minute.
    let requests = 0;
    const proxy = await serveLoopback(async ({ method, url, headers }, body, response) => {
      if ([30, 60].includes(++requests)) {
        const problem = new Problem('rate_limited', 'Too many.', { facts: { retry_after_s: 0 } });
        const type = { 'content-type': 'application/problem+json' };
        return response.writeHead(429, type).end(JSON.stringify(problem.toDocument()));
      }
      const reply = await fetch(world.warrant.url + url, { method, headers, body: body || undefined });
      response.writeHead(reply.status).end(await reply.text());
    });
    env.WARRANT_URL = proxy.url;
    await expectAll(await attempt('document', 'add', ...files).finally(() => proxy.close()));
    expect(requests).toBeGreaterThan(100);
  });

  it('through a restart', async () => {
    const adding = attempt('document', 'add', ...files);
    await eventually('some uploads', async () => (await client.documents()).items.length >= 10);
    await world.warrant.crash();
    await expectAll(await adding);
  });
});
