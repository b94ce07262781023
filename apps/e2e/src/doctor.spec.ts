import fs from 'node:fs';
import { createSandbox, runSql, serveLoopback, StandInModel, StandInPubmed } from '@warrant/testing';
import { useTerminal } from './cli.fixture.js';
import { PAPERS } from './mission.fixture.js';

const { folder, launch } = useTerminal();
const doctor = (env) => launch(['doctor'], { env }).ended;

let sandbox;
beforeAll(async () => (sandbox = await createSandbox()));
afterAll(() => sandbox.drop());

it('passes sound servers, a model and a source, and changes nothing', async () => {
  const [model, pubmed] = [await StandInModel.start(), await StandInPubmed.start()];
  pubmed.papers = PAPERS;
  const { code, stdout } = await doctor({ ...sandbox.env, ...model.env, ...pubmed.env });
  await Promise.all([model.close(), pubmed.close()]);

  for (const subject of ['Settings', 'Postgres', 'NATS', 'Redis', 'Model', 'pubmed_search'])
    expect(stdout).toMatch(new RegExp(`^ok +${subject} `, 'm'));
  expect(code).toBe(0);
  expect(await runSql(sandbox.env.DATABASE_URL, `select from pg_tables where schemaname = 'public'`)).toEqual(
    [],
  );
});

it('names each thing that is wrong and its setting, but no secret', async () => {
  const refuser = await serveLoopback((_request, _body, response) => response.writeHead(401).end());
  const { code, stdout } = await doctor({
    ...sandbox.env,
    DATABASE_URL: `${sandbox.env.DATABASE_URL}_missing`,
    ...{ OPENAI_BASE_URL: refuser.url, OPENAI_API_KEY: 'a-secret', WARRANT_MODEL: 'large' },
    ...{ WARRANT_SOURCES: 'pubmed', PUBMED_BASE_URL: refuser.url, PUBMED_API_KEY: 'a-secret' },
  });
  await refuser.close();

  expect(stdout).toMatch(/^FAIL +Postgres .*does not exist.*DATABASE_URL/m);
  expect(stdout).toMatch(/^FAIL +Model .*401.*OPENAI_API_KEY/m);
  expect(stdout).toMatch(/^FAIL +pubmed_search .*401.*PUBMED_API_KEY/m);
  expect(stdout).not.toContain('a-secret');
  expect(code).toBe(1);
});

it('stops at a wrong setting, and makes no data directory', async () => {
  expect(await doctor({ PORT: 'http' })).toMatchObject({
    code: 1,
    stdout: expect.stringMatching(/^FAIL.*PORT/),
  });
  expect(await doctor({})).toMatchObject({ code: 0, stdout: expect.stringMatching(/^note +Model/m) });
  expect(fs.readdirSync(folder)).toEqual([]);
});

it('migrates once when several jobs start together', async () => {
  const jobs = await Promise.all([1, 2, 3].map(() => launch(['migrate'], { env: sandbox.env }).ended));
  expect(jobs.map(({ code }) => code)).toEqual([0, 0, 0]);
  const names = (await runSql(sandbox.env.DATABASE_URL, 'select name from migrations')).map(
    ({ name }) => name,
  );
  expect(names.length).toBeGreaterThan(0);
  expect(names).toEqual([...new Set(names)]);
});
