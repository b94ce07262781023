import {
  cleanEnvironment,
  entryPoint,
  follow,
  freePort,
  Process,
  runMission,
  runSql,
} from '@warrant/testing';
import { gate, keyFor, reaches } from './mission.fixture.js';
import {
  approvedWatch,
  createWatch,
  GOAL,
  readWatch,
  runAgain,
  settledWatch,
  tell,
  untilWatch,
  useWatchedWorld,
} from './watches.fixture.js';

const world = useWatchedWorld({ extractive: true });

const statusOf = (request) =>
  request.then(
    () => 200,
    ({ status }) => status,
  );
const fallDue = ({ watch_id }) =>
  runSql(
    world.warrant.sandbox.env.DATABASE_URL,
    `update watches set next_run_at = now() where watch_id = '${watch_id}'`,
  );

describe('keeping watches', () => {
  it.each([
    [{ cron: 'every monday' }, /^cron: must have five fields/],
    [{ cron: '* * * * * *' }, /^cron: must have five fields/],
    [{ cron: '61 * * * *' }, /^cron: .*minute: 61/],
    [{ cron: '0 0 31 2 *' }, /^cron: names a day that never comes/],
    [{ timezone: 'Mars/Olympus' }, /^timezone: /],
    [{ mission: 'chat_show' }, /^mission: /],
  ])('refuses %j', async (wrong, detail) => {
    await expect(createWatch(world.client, { goal: GOAL, ...wrong })).rejects.toMatchObject({
      status: 422,
      message: expect.stringMatching(detail),
    });
    expect((await world.client.json('GET', '/api/watches')).items).toEqual([]);
  });

  it('keeps to roles and tenants', async () => {
    const { client, warrant } = world;
    const [owner, analyst, viewer, stranger] = await Promise.all([
      ...['analyst', 'analyst', 'viewer'].map((role) => keyFor(warrant, client, role)),
      warrant.tenant(),
    ]);
    const watch = await createWatch(owner, { goal: GOAL });
    const { session_id } = watch.last_run;

    expect(watch.next_run_at).toMatch(/-02-29T06:00:00.000Z$/);
    expect((await viewer.json('GET', '/api/watches')).items).toMatchObject([
      { watch_id: watch.watch_id, status: 'active' },
    ]);
    const attempts = [
      ...[createWatch(viewer, { goal: GOAL }), tell(analyst, watch, 'pause')],
      ...[readWatch(stranger, watch), tell(stranger, watch, 'run'), createWatch(stranger, { session_id })],
      createWatch(owner, { session_id }),
    ];
    expect(await Promise.all(attempts.map(statusOf))).toEqual([403, 403, 404, 404, 404, 409]);
    expect(await tell(client, watch, 'pause')).toMatchObject({ status: 'paused', next_run_at: null });
    expect(await tell(owner, watch, 'resume')).toMatchObject({
      status: 'active',
      next_run_at: watch.next_run_at,
    });
  });

  it('pauses when its owner is revoked, and passes to whoever resumes it', async () => {
    const { client, warrant } = world;
    const { watch } = await approvedWatch(await keyFor(warrant, client, 'analyst'));
    await client.json('DELETE', `/api/keys/${watch.owner.key_id}`);
    await fallDue(watch);

    const paused = await untilWatch(client, watch, ({ status }) => status === 'paused');
    expect(paused).toMatchObject({
      reason: expect.stringContaining("owner's key"),
      last_run: { status: 'skipped', session_id: null },
    });
    expect((await tell(client, watch, 'resume')).owner.role).toBe('admin');
    expect((await runAgain(client, watch)).events[0].started_by.role).toBe('admin');
  });

  it('keeps nothing of a followed report that is erased', async () => {
    const { client } = world;
    const { session_id } = await runMission(client, { goal: GOAL, mission: 'deep_dive' });
    const watch = await createWatch(client, { session_id });
    expect(watch.goal).toBe(GOAL);
    await follow(client, watch.last_run.session_id);
    await client.deleteSession(session_id);
    expect(await readWatch(client, watch)).toMatchObject({ goal: 'An erased report', status: 'paused' });
  });

  it('says when the run that it would compare with was erased', async () => {
    const { client } = world;
    const { watch, first } = await approvedWatch(client);
    await untilWatch(client, watch, ({ approval }) => approval);
    await client.deleteSession(first.session_id);
    await runAgain(client, watch);
    expect((await readWatch(client, watch)).runs.map(({ reason }) => reason)).toEqual([
      expect.stringContaining('could not be compared'),
    ]);
  });

  it('pauses when its plan is rejected', async () => {
    expect(await settledWatch(world.client)).toMatchObject({
      approval: null,
      reason: expect.stringContaining('rejected'),
    });
  });

  it('starts no run while one is at work', async () => {
    const { client } = world;
    const { watch } = await approvedWatch(client);
    const pubmed = gate();
    world.pubmed.intercept = () => pubmed.opened;
    await tell(client, watch, 'run');

    expect(await statusOf(tell(client, watch, 'run'))).toBe(409);
    await fallDue(watch);
    const { runs } = await untilWatch(client, watch, ({ last_run }) => last_run.status === 'skipped');
    expect(runs.map(({ status }) => status)).toEqual(['skipped', 'running', 'complete']);
    pubmed.open();
    await reaches(client, runs[1].session_id, 'awaiting_approval');
  });

  it('makes one run of years of missed times, with two gateways and after kill -9', async () => {
    const { client, warrant, env } = world;
    const settings = {
      ...cleanEnvironment(),
      ...warrant.sandbox.env,
      ...env,
      PORT: String(await freePort()),
    };
    const replica = new Process([process.execPath, entryPoint('gateway')], /"Listening"/, { env: settings });
    const watches = await Promise.all([1, 2, 3].map(async () => (await approvedWatch(client)).watch));
    const database = warrant.sandbox.env.DATABASE_URL;
    const ids = watches.map(({ watch_id }) => `'${watch_id}'`).join();
    await replica.start();
    try {
      await runSql(
        database,
        `update watches set next_run_at = now() - interval '9 years' where watch_id in (${ids})`,
      );
      for (const watch of watches) await untilWatch(client, watch, ({ last_run }) => last_run.compared_with);

      // As if a gateway had died between starting each session and recording that it had.
      await warrant.processes.all.stop('SIGKILL');
      await replica.stop('SIGKILL');
      await runSql(
        database,
        `update watch_runs set stage = 'due', compared_with = null, claimed_until = default where watch_id in (${ids}) and compared_with is not null`,
      );
      await Promise.all([warrant.processes.all.start(), replica.start()]);
      for (const watch of watches) {
        const { runs, next_run_at } = await untilWatch(client, watch, ({ runs }) =>
          runs.some(({ compared_with }) => compared_with),
        );
        expect([runs.length, next_run_at]).toEqual([2, watch.next_run_at]);
      }
      expect((await client.json('GET', '/api/sessions')).items).toHaveLength(6);
    } finally {
      await replica.stop('SIGKILL');
    }
  });
});
