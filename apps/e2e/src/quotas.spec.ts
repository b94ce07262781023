import { addDocument, runMission } from '@warrant/testing';
import { tenantIdOf } from './data.fixture.js';
import { GOAL, tenantWithTrial, useWarrant } from './mission.fixture.js';

const world = useWarrant('servers');
const quotasOf = async (client) => (await client.json('GET', '/api/usage')).quotas;
const over = (quota) => ({ status: 429, code: 'quota_exceeded', message: expect.stringContaining(quota) });

it('starts just as many sessions as the quota allows, however they race, and erasing one gives nothing back', async () => {
  const client = await world.warrant.tenant({ sessions_per_month: 3 });
  const first = await client.start({ goal: GOAL }, 'first');
  const starts = await Promise.allSettled(Array.from({ length: 8 }, () => client.start({ goal: GOAL })));
  expect(starts.flatMap(({ reason }) => reason ?? [])).toMatchObject(
    Array(6).fill(over('sessions_per_month')),
  );
  expect(await client.start({ goal: GOAL }, 'first')).toMatchObject({ session_id: first.session_id });
  await client.cancel(first.session_id);
  await client.json('DELETE', `/api/sessions/${first.session_id}`);
  await expect(client.start({ goal: GOAL })).rejects.toMatchObject(over('sessions_per_month'));
  expect((await quotasOf(client)).sessions).toEqual({ used: 3, limit: 3 });

  const [{ operator }, tenant_id] = [world.warrant, await tenantIdOf(client)];
  await operator.json('PATCH', `/api/tenants/${tenant_id}`, { limits: { sessions_per_month: null } });
  await client.start({ goal: GOAL });
  expect((await operator.json('GET', '/api/tenants')).items).toMatchObject([
    { tenant_id, limits: { sessions_per_month: null, concurrent_sessions: 100 } },
  ]);
});

it('counts tokens, and stops calling the model once they are spent', async () => {
  const client = await tenantWithTrial(world.warrant);
  const { usage } = await client.session((await runMission(client, { goal: GOAL })).session_id);
  expect((await quotasOf(client)).tokens).toEqual({ used: usage.total_tokens, limit: null });

  const limits = { tokens_per_month: usage.total_tokens + 1 };
  await world.warrant.operator.json('PATCH', `/api/tenants/${await tenantIdOf(client)}`, { limits });
  expect(await client.session((await runMission(client, { goal: GOAL })).session_id)).toMatchObject({
    status: 'failed',
    reason: expect.stringContaining('tokens_per_month'),
    usage: { model_calls: 1 },
  });
  await expect(client.start({ goal: GOAL })).rejects.toMatchObject(over('tokens_per_month'));
});

it('takes no more files than there is room for, and more once one is deleted', async () => {
  const client = await world.warrant.tenant({ storage_bytes: 250 });
  const file = (name) => [`${name}.txt`, `File ${name}.`.padEnd(100)];
  const { document_id } = await addDocument(client, ...file('a'));
  const uploads = await Promise.allSettled([...'bcde'].map((name) => client.upload(...file(name))));
  expect(uploads.flatMap(({ reason }) => reason ?? [])).toMatchObject(Array(3).fill(over('storage_bytes')));
  expect(await client.upload(...file('a'))).toMatchObject({ document_id });
  expect((await quotasOf(client)).storage_bytes).toEqual({ used: 200, limit: 250 });
  await client.json('DELETE', `/api/documents/${document_id}`);
  expect(await addDocument(client, ...file('f'))).toMatchObject({ status: 'ready' });
});
