import fs from 'node:fs';
import { join } from 'node:path';
import { addDocument, createSandbox, follow, runMission, Warrant } from '@warrant/testing';
import { useTerminal } from './cli.fixture.js';
import { rowsIn } from './data.fixture.js';
import { search } from './documents.fixture.js';
import { expectWholeLog, GOAL, runUntil, tenantWithTrial } from './mission.fixture.js';

const { folder, launch } = useTerminal();
const warrantCommand = (env, ...args) => launch(args, { env }).ended;
const cleanUps = [];
afterAll(async () => {
  for (const cleanUp of cleanUps.reverse()) await cleanUp();
});

async function start(env) {
  const warrant = await Warrant.start({ topology: 'embedded', env });
  cleanUps.push(() => warrant.stop());
  return warrant;
}

async function emptyServers() {
  const { env, drop } = await createSandbox();
  cleanUps.push(drop);
  return env;
}

const succeeds = async (...command) =>
  expect(await warrantCommand(...command)).toMatchObject({ code: 0, stderr: '' });

it('moves a running Warrant from embedded to servers and back, and its waiting sessions go on', async () => {
  const first = await start();
  const before = await tenantWithTrial(first);
  await addDocument(before, 'odd.txt', 'Zorvatide \u2028 "costs" \\ 5 µg 💊.');
  const done = await runMission(before, { goal: GOAL });
  const waiting = [await runUntil(before, 'plan_approval'), await runUntil(before, 'final_review')];
  const facts = async (warrant) => {
    const client = warrant.clientFor(before.connection.key);
    const { results } = await search(client, 'zorvatide');
    const key = await (await fetch(`${warrant.url}/api/signing-key`)).text();
    return [
      key,
      results,
      await client.report(done.session_id),
      (await follow(client, done.session_id, () => undefined)).events,
    ];
  };
  async function expectToGoOn(warrant, { session_id }) {
    expect(await facts(warrant)).toEqual(expected);
    const client = warrant.clientFor(before.connection.key);
    const { events } = await follow(client, session_id);
    expectWholeLog(events);
    expect(events.at(-1).status).toBe('complete');
    expect(await client.json('GET', '/api/audit/verification')).toMatchObject({ intact: true });
  }
  const expected = await facts(first);
  const { hatch } = JSON.parse(fs.readFileSync(join(first.directory, 'server.json')));
  expect((await fetch(`http://127.0.0.1:${hatch.port}`)).status).toBe(401);
  await succeeds({ WARRANT_DATA_DIR: first.directory }, 'backup', 'embedded.backup');
  expect(fs.statSync(join(folder, 'embedded.backup')).mode & 0o077).toBe(0);

  const servers = await emptyServers();
  await succeeds(servers, 'restore', 'embedded.backup');
  const second = await start(servers);
  await expectToGoOn(second, waiting[0]);

  // Sessions are at work throughout this backup, and must go on from wherever it caught them.
  const busy = second.clientFor(before.connection.key);
  let backingUp = true;
  const working = (async () => {
    while (backingUp) await runMission(busy, { goal: GOAL });
  })();
  await succeeds(servers, 'backup', 'servers.backup').finally(() => (backingUp = false));
  await working;

  const embedded = { WARRANT_DATA_DIR: join(folder, 'moved') };
  await succeeds(embedded, 'restore', 'servers.backup');
  const third = await start(embedded);
  await expectToGoOn(third, waiting[1]);
  const [latest] = (await third.clientFor(before.connection.key).json('GET', '/api/sessions')).items;
  await expectToGoOn(third, latest);
  expect((await third.operator.json('GET', '/api/tenants')).items.map(({ name }) => name)).toEqual([
    'local',
    'test',
  ]);
}, 180_000);

describe('with that backup', () => {
  it('a database that has tenants is left as it is, and so is a file that is there', async () => {
    const servers = await emptyServers();
    await succeeds(servers, 'restore', 'embedded.backup');
    const [rows, file] = [
      await rowsIn(servers.DATABASE_URL),
      fs.readFileSync(join(folder, 'servers.backup')),
    ];
    expect(await warrantCommand(servers, 'restore', 'servers.backup')).toMatchObject({
      code: 1,
      stderr: expect.stringContaining('already has tenants'),
    });
    expect(await warrantCommand(servers, 'backup', 'servers.backup')).toMatchObject({ code: 2 });
    expect(await rowsIn(servers.DATABASE_URL)).toEqual(rows);
    expect(fs.readFileSync(join(folder, 'servers.backup')).equals(file)).toBe(true);
  });

  it('a damaged copy is refused before anything is made, as is a backup of nothing', async () => {
    fs.writeFileSync(
      join(folder, 'cut.backup'),
      fs.readFileSync(join(folder, 'embedded.backup')).subarray(0, -1),
    );
    const [env, files] = [{ WARRANT_DATA_DIR: join(folder, 'untouched') }, fs.readdirSync(folder)];
    expect(await warrantCommand(env, 'restore', 'cut.backup')).toMatchObject({
      code: 2,
      stderr: expect.stringContaining('not a whole Warrant backup'),
    });
    expect(await warrantCommand(env, 'backup', 'nothing.backup')).toMatchObject({
      code: 2,
      stderr: expect.stringContaining('no Warrant data'),
    });
    expect(fs.readdirSync(folder)).toEqual(files);
  });
});
