import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import { join } from 'node:path';
import { Client } from '@warrant/client';
import { freePort } from '@warrant/testing';
import { useTerminal } from './cli.fixture.js';
import { GOAL, ofType, TRIAL, useWarrant, watch } from './mission.fixture.js';

const { folder, launch } = useTerminal();
const read = (name) => fs.readFileSync(join(folder, name), 'utf8');
const run = (args, options) => launch(['run', GOAL, '--files', 'trial.md', ...args], options);

fs.writeFileSync(join(folder, 'trial.md'), TRIAL);
fs.writeFileSync(join(folder, 'broken.pdf'), '%PDF-1.4 and then nothing');
fs.mkdirSync(join(folder, 'folder.md'));

describe('warrant run, with no server', () => {
  it('runs its own, twice at once from a first start, and says that nobody looked', async () => {
    const [one, other] = await Promise.all(
      ['a.md', 'b.json'].map((out) => run(['--yes', '--out', out]).ended),
    );
    expect([one, other]).toMatchObject([{ code: 0 }, { code: 0 }]);
    expect(one.stdout).toBe(`${fs.realpathSync(join(folder, 'a.md'))}\n`);
    expect(one.stderr).toContain('unattended (--yes)');
    expect(read('a.md')).toMatch(/reduced gout flares by 41%.*## References/s);
    expect(JSON.parse(read('b.json'))).toMatchObject({ mode: 'extractive', sign_off: { unattended: true } });
  });

  it('keeps its data and its key out of a repository that it is run in', async () => {
    await launch(['key', 'list'], { env: { WARRANT_DATA_DIR: 'project/.warrant' } }).ended;
    const git = (...args) => execFileSync('git', args, { cwd: join(folder, 'project'), encoding: 'utf8' });
    git('init', '--quiet');
    expect(read('project/.warrant/key.json')).toContain('api_key');
    expect(git('status', '--porcelain')).toBe('');
  });

  it('uses the server that holds the directory, and takes over when that is killed', async () => {
    const holder = launch(['serve']);
    const [, url] = await holder.shows(/ready at (\S+)/);
    const client = new Client({ url, key: JSON.parse(read('.warrant/key.json')).api_key });
    const [, question] = await holder.shows(/warrant run "(.+)" --examples/);
    expect(await launch(['serve']).ended).toMatchObject({
      code: 1,
      stderr: expect.stringContaining('Another Warrant'),
    });
    const examples = await client.callTool('rag_search', { query: 'veltrazine migraine' });
    expect(examples.results).toEqual([]);

    const command = launch(['run', question, '--examples', '--out', 'example.md']);
    await command.shows(/Approve\?/);
    expect((await client.pendingApprovals()).items).toHaveLength(1);
    await holder.kill('SIGKILL');
    command.type('y\ny\n');
    expect(await command.ended).toMatchObject({ code: 0 });
    expect(read('example.md')).toMatch(/fictional/i);
  });

  it('takes over when the holder goes while a file is still being read', async () => {
    const records = Array.from({ length: 3_000 }, (_, id) =>
      JSON.stringify({ _id: `${id}`, title: `Trial ${id}`, text: TRIAL }),
    );
    fs.writeFileSync(join(folder, 'many.jsonl'), records.join('\n'));
    const holder = launch(['serve']);
    await holder.shows(/ready at/);
    const command = run(['many.jsonl', '--yes']);
    await command.shows(/Read trial\.md/);
    await holder.kill('SIGKILL');
    expect(await command.ended).toMatchObject({ code: 0, stderr: expect.stringContaining('3000 records') });
  });

  it.each([
    [['missing.pdf'], /missing\.pdf: there is no such file/],
    [['folder.md'], /is a folder/],
    [['--out', 'folder.md'], /is a folder/],
    [['--out', 'trial.md'], /would overwrite/],
    [['--out', 'nowhere/report.md'], /cannot be written/],
    [['--out', 'report.constructor'], /must end in/],
    [['--autonomy', 'total'], /strict/],
  ])('refuses %j before any work', async (args, cause) => {
    expect(await run(args).ended).toEqual({ code: 2, stdout: '', stderr: expect.stringMatching(cause) });
  });
});

describe('warrant run, with WARRANT_URL', () => {
  const world = useWarrant('servers');
  let client, env;

  beforeEach(async () => {
    client = await world.warrant.tenant();
    env = { WARRANT_URL: client.connection.url, WARRANT_API_KEY: client.connection.key };
  });

  const sessions = async () => (await client.json('GET', '/api/sessions')).items;
  const log = async () => (await watch(client, (await sessions())[0].session_id)).events;

  it('records each approval by --yes as unattended', async () => {
    expect(await run(['--yes'], { env }).ended).toMatchObject({ code: 0 });
    expect(new Set(ofType(await log(), 'hitl_approved').map(({ unattended }) => unattended))).toEqual(
      new Set([true]),
    );
  });

  it('shows the plan and the draft, and takes its answers from a pipe', async () => {
    const input = 'maybe\n\nc\nLook at the kidneys too.\nY\nyes\n';
    const { code, stderr } = await run(['--out', 'piped.json'], { env, input }).ended;
    expect(code).toBe(0);
    expect(stderr).toMatch(/pubmed_search.*Approve\?.*## References.*Sign and release\?/s);
    expect(world.model.calls.some(({ prompt }) => prompt.includes('kidneys'))).toBe(true);
    expect(JSON.parse(read('piped.json')).sign_off.unattended).toBe(false);
  });

  it.each([
    ['rejected', 4, 'y\nn\n', /rejected/],
    ['cancelled', 6, '', /--yes/],
  ])('ends as %s, with %i and no report, given the input %j', async (status, code, input, said) => {
    expect(await run([], { env, input }).ended).toEqual({
      code,
      stdout: '',
      stderr: expect.stringMatching(said),
    });
    expect(await sessions()).toMatchObject([{ status }]);
  });

  it.each([
    ['failed', 1, /plan/],
    ['partial', 3, /gap_detector/],
    ['blocked', 5, /rule_verdicts/],
  ])('exits for a %s session with %i', async (status, code, broken) => {
    world.model.script = ({ name, honest }) => (broken.test(name) ? '{' : honest);
    expect(await run(['--yes'], { env }).ended).toMatchObject({
      code,
      stderr: expect.stringContaining(`ended as ${status}`),
    });
  });

  it('starts no session when a file cannot be read', async () => {
    expect(await run(['broken.pdf'], { env }).ended).toMatchObject({
      code: 2,
      stderr: expect.stringMatching(/warrant: broken\.pdf: /),
    });
    expect(await sessions()).toEqual([]);
  });

  it('cancels at Ctrl-C, which npm delivers twice', async () => {
    const command = run([], { env });
    await command.shows(/Approve\?/);
    void command.kill('SIGINT');
    await command.shows(/Cancelling/);
    expect(await command.kill('SIGINT')).toMatchObject({
      code: 6,
      stderr: expect.not.stringContaining('--yes'),
    });
    expect(await sessions()).toMatchObject([{ status: 'cancelled' }]);
  });

  it('names a server that is not there', async () => {
    const WARRANT_URL = `http://127.0.0.1:${await freePort()}`;
    expect(await run([], { env: { ...env, WARRANT_URL } }).ended).toMatchObject({
      code: 1,
      stderr: expect.stringContaining(WARRANT_URL),
    });
  });
});

it('stops when the shell that npm ran it in is ended', async () => {
  const script = new URL('../../../tools/setup/warrant.mjs', import.meta.url);
  const shell = `require('node:child_process').fork(new URL('${script}'), ['serve'], { execArgv: [] })`;
  const npm = launch([], { program: ['-e', shell] });
  const [, url] = await npm.shows(/ready at (\S+)/);
  await npm.kill('SIGTERM');
  await expect(fetch(`${url}/health/live`)).rejects.toThrow();
});
