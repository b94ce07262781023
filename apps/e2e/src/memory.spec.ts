import { addDocument, eventually, runMission, StandInModel, Warrant } from '@warrant/testing';
import { Redis } from 'ioredis';

const GOAL = 'Does zorvex clear the rash?';

let warrant, model, client, redis;
beforeAll(async () => {
  model = await StandInModel.start();
  warrant = await Warrant.start({ topology: 'servers', env: model.env });
  redis = new Redis(warrant.sandbox.env.REDIS_URL);
});
beforeEach(async () => {
  client = await warrant.tenant();
  await addDocument(client, 'a.md', '# Zorvex for rash\n\nZorvex cleared the rash in 30 of 40 adults.');
});
afterAll(() => Promise.all([redis.quit(), warrant.stop(), model.close()]));

const memoryOf = (session_id, asker = client) => asker.json('GET', `/api/sessions/${session_id}/memory`);

it('rebuilds the same memory from the log when Redis has lost it', async () => {
  const seen = [];
  const compare = async (session_id) => {
    await eventually(
      'the session to be still',
      async () => (await memoryOf(session_id)).working.pending_actions.length === 0,
    );
    const before = await memoryOf(session_id);
    // Other tests share this Redis, so only this Warrant's keys are flushed.
    const keys = await redis.keys(`${warrant.sandbox.env.WARRANT_NAMESPACE}*`);
    expect(keys).toContainEqual(expect.stringContaining(session_id));
    await redis.del(keys);
    expect(await memoryOf(session_id)).toEqual(before);
    seen.push(before);
  };
  const { session_id, events } = await runMission(client, { goal: GOAL }, async (request) => {
    await compare(request.session_id);
    return { approved: true };
  });
  await compare(session_id);

  const { working, semantic } = seen.at(-1);
  expect(working).toMatchObject({ goal: GOAL, pending_actions: [] });
  expect(working.observations.length).toBeGreaterThan(0);
  expect(working.observations.length).toBeLessThanOrEqual(20);
  expect(semantic.concepts).toContain('zorvex');
  expect(semantic.sources).toEqual([{ source_id: 'S1', title: 'Zorvex for rash' }]);
  expect(events.map(({ type }) => type)).toContain('memory_updated');
});

it('lists the checkpoints that the log saved, which are the episodic memory', async () => {
  const { session_id, events } = await runMission(client, { goal: GOAL });
  const saved = events.filter(({ type }) => type === 'checkpoint_saved').map(({ seq, at }) => ({ seq, at }));
  expect(saved).not.toEqual([]);
  expect((await client.json('GET', `/api/sessions/${session_id}/checkpoints`)).items).toMatchObject(saved);
  expect((await memoryOf(session_id)).episodic).toMatchObject(saved);
});

it("remembers a tenant's released findings for its later sessions, and for nobody else's", async () => {
  const first = await runMission(client, { goal: GOAL });
  const second = await runMission(client, { goal: GOAL });
  expect((await memoryOf(second.session_id)).semantic.earlier_findings).toContainEqual(
    expect.objectContaining({ session_id: first.session_id, text: expect.stringContaining('30 of 40') }),
  );

  const stranger = await warrant.tenant();
  const theirs = await runMission(stranger, { goal: GOAL });
  expect((await memoryOf(theirs.session_id, stranger)).semantic.earlier_findings).toEqual([]);
  await expect(memoryOf(first.session_id, stranger)).rejects.toMatchObject({ status: 404 });
});
