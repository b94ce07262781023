import fs from 'node:fs';
import { join } from 'node:path';
import { createSandbox, entryPoint, freePort, serveLoopback } from '@warrant/testing';
import { useTerminal } from './cli.fixture.js';

const { folder, launch } = useTerminal();
let sandbox;

beforeAll(async () => (sandbox = await createSandbox()));
afterAll(() => sandbox.drop());

async function refusal(args, options) {
  const { code, stderr } = await launch(args, options).ended;
  expect(code).toBeGreaterThan(0);
  expect(stderr).not.toMatch(/^\s+at /m);
  return stderr;
}

it.each([
  ['PORT', 'eighty'],
  ['DATABASE_URL', 'mysql://127.0.0.1/warrant'],
  ['NATS_URL', ''],
  ['WARRANT_SOURCES', 'pubmeb'],
  ['WARRANT_MODEL', 'one-with-no-server'],
])('refuses to start with %s=%j, and names it', async (name, value) => {
  expect(await refusal(['serve'], { env: { ...sandbox.env, [name]: value } })).toContain(name);
});

it('names each server that it needs and cannot reach, and no password', async () => {
  const address = `user:hunter2@127.0.0.1:${await freePort()}`;
  const env = {
    DATABASE_URL: `postgres://${address}/a`,
    NATS_URL: `nats://${address}`,
    REDIS_URL: `redis://${address}`,
  };
  const said = await refusal([], { env, program: [entryPoint('hitl')] });
  for (const name of ['DATABASE_URL', 'NATS_URL'])
    expect(said).toMatch(new RegExp(`127.0.0.1.*${name}.*refused`, 'i'));
  expect(said).not.toContain('hunter2');
});

it('names a port that is taken', async () => {
  const squatter = await serveLoopback(() => undefined);
  const env = { ...sandbox.env, PORT: new URL(squatter.url).port };
  const said = await refusal(['serve', '--only', 'hitl'], { env }).finally(() => squatter.close());
  expect(said).toMatch(/PORT.*in use/);
});

it('names a data directory that cannot be made', async () => {
  fs.writeFileSync(join(folder, 'a-file'), '');
  expect(await refusal(['serve'], { env: { WARRANT_DATA_DIR: 'a-file/data' } })).toContain(
    'WARRANT_DATA_DIR',
  );
});

describe('--only', () => {
  it.each([
    ['gateway', /DATABASE_URL, NATS_URL and REDIS_URL/],
    ['gateway,constructor', /The services are/],
  ])('refuses %s with no servers', async (list, cause) => {
    expect(await refusal(['serve', '--only', list])).toMatch(cause);
  });

  it("runs some services, shows the operator's key once, and stops cleanly at SIGTERM", async () => {
    const start = () => launch(['serve', '--only', 'gateway,hitl'], { env: sandbox.env });
    const first = start();
    const [, key] = await first.shows(/Operator key: (\S+)/);
    expect((await first.kill('SIGTERM')).code).toBe(0);

    const second = start();
    const [, url] = await second.shows(/ready at (\S+) \(gateway, hitl\)/);
    const headers = { authorization: `Bearer ${key}`, 'content-type': 'application/json' };
    expect(
      (await fetch(`${url}/api/tenants`, { method: 'POST', headers, body: '{"name":"a"}' })).status,
    ).toBe(201);
    expect((await second.kill('SIGTERM')).stdout).not.toContain('Operator key');
  });
});
