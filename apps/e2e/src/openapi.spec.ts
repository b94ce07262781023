import { Validator } from '@seriousme/openapi-schema-validator';
import { may } from '@warrant/contracts';
import { Calling, follow, serveLoopback } from '@warrant/testing';
import { GOAL, keyFor, reaches, runUntil, TRIAL, useWarrant } from './mission.fixture.js';
import { Conformance } from './openapi.fixture.js';
import { approvedWatch, untilWatch, YEARLY } from './watches.fixture.js';

const hooks = await serveLoopback((_request, _body, response) => response.end());
afterAll(() => hooks.close());
const world = useWarrant('servers', { env: { LOG_LEVEL: 'debug', WARRANT_WEBHOOK_ORIGINS: hooks.url } });

let document, api, admin;
beforeAll(async () => {
  document = await (await fetch(`${world.warrant.url}/api/openapi.json`)).json();
  [api, admin] = [new Conformance(document), await world.warrant.tenant()];
});

/** A request that must succeed. */
async function ok(route, options, client = admin) {
  const { status, json, events } = await api.call(client, route, options);
  expect([route, status < 400 || json]).toEqual([route, true]);
  return json ?? events;
}
const routes = (pattern = /./) => [...api.operations.keys()].filter((route) => pattern.test(route));

it('is an OpenAPI 3.1 document', async () => {
  const validator = new Validator();
  expect([await validator.validate(structuredClone(document)), validator.version]).toEqual([
    { valid: true },
    '3.1',
  ]);
});

it("lists every route but the console's pages, and no other (see tools/docs/src/routes.ts)", () => {
  const served = world.warrant.processes.all.output
    .split('\n')
    .filter((line) => line.includes('"msg":"Route"'))
    .map((line) => JSON.parse(line))
    .filter(
      ({ method, route }) =>
        method !== 'HEAD' && (!method.includes('GET') || /^\/(api|mcp|health|metrics)/.test(route)),
    )
    .map(({ method, route }) => `${method} ${route}`);
  expect(routes().sort()).toEqual(served.sort());
});

it('has a reference page that may load nothing from outside', async () => {
  const response = await fetch(`${world.warrant.url}/api/reference`);
  const policy = response.headers.get('content-security-policy');
  expect(policy).toContain("default-src 'none'");
  expect(policy).not.toMatch(/unsafe|http|\*/);
  const files = [...(await response.text()).matchAll(/(?:src|href)="(?!data:)(.*?)"/g)].map(
    ([, path]) => path,
  );
  expect(files).toHaveLength(3);
  for (const path of files)
    await ok('GET /api/reference/:file', { ids: [path.replace('/api/reference/', '')] });
});

describe('real replies match it:', () => {
  it('a library, a mission and its approvals', async () => {
    const body = new FormData();
    body.set('file', new Blob([TRIAL]), 'trial.md');
    const { document_id } = await ok('POST /api/documents', { body });
    await admin.whenRead(document_id);
    for (const route of routes(/^(GET|POST) \/api\/documents\/:id/)) await ok(route, { ids: [document_id] });
    await ok('POST /api/claims/check', { body: { claim: 'Zorvatide reduced gout flares by 41%.' } });
    for (const tool of ['rag_search', 'pubmed_search'])
      await ok('POST /api/tools/:id', { ids: [tool], body: { query: 'zorvatide' } });

    const { session_id } = await ok('POST /api/sessions', { body: { goal: GOAL, autonomy: 'strict' } });
    const ids = [session_id];
    await ok('POST /api/sessions/:id/steer', { ids, body: { message: 'Be brief.' } });
    await follow(admin, session_id, async ({ checkpoint_id }) => {
      await ok('GET /api/approvals/:checkpoint_id', { ids: [checkpoint_id] });
      await ok('POST /api/approvals/:checkpoint_id/decision', {
        ids: [checkpoint_id],
        body: { approved: true },
      });
    });
    for (const route of routes(/^GET \/api\/sessions\/:id/)) await ok(route, { ids: [session_id, 'S1'] });
    const [, { schema }] = api.operations.get('GET /api/sessions/:id/report').parameters;
    for (const format of schema.enum)
      await ok('GET /api/sessions/:id/report', { ids, query: `?format=${format}` });

    const [{ seq }] = (await admin.checkpoints(session_id)).items;
    const fork = {
      ids: [(await ok('POST /api/sessions/:id/fork', { ids, body: { at_seq: seq } })).session_id],
    };
    await ok('POST /api/sessions/:id/cancel', fork);
    await ok('GET /api/sessions/:id/stream', fork);
    await ok('DELETE /api/sessions/:id', fork);
    const paused = await runUntil(admin, 'plan_approval', { approval_timeout_s: 0.1 });
    await reaches(admin, paused.session_id, 'paused');
    await ok('POST /api/sessions/:id/resume', { ids: [paused.session_id] });
    const streamed = {
      body: { goal: GOAL, autonomy: 'permissive', budget: { max_tokens: 1 } },
      headers: { accept: 'text/event-stream' },
    };
    await ok('POST /api/sessions', streamed);

    world.model.script = ({ name, results, honest }) =>
      name === 'chat_answer' && results.length === 0
        ? new Calling([['rag_search', { query: 'gout' }]])
        : honest;
    for (const route of routes(/^POST \/api\/chat/)) {
      const [{ conversation_id }] = await ok(route, { body: { content: GOAL } });
      await ok('GET /api/chat/conversations/:id', { ids: [conversation_id] });
    }

    const { watch } = await approvedWatch(admin, { goal: GOAL });
    await untilWatch(admin, watch, ({ last_run }) => last_run.released);
    for (const route of ['GET /api/watches/:id', 'POST /api/watches/:id/run'])
      await ok(route, { ids: [watch.watch_id] });
    const { watch_id } = await ok('POST /api/watches', { body: { session_id, ...YEARLY } });
    for (const command of ['pause', 'resume'])
      await ok(`POST /api/watches/:id/${command}`, { ids: [watch_id] });
    await ok('DELETE /api/watches/:id', { ids: [watch_id] });
    for (const route of routes(/^GET \/(?!mcp|api\/tenants)[^:]*$/)) await ok(route);
    await ok('DELETE /api/documents/:id', { ids: [document_id] });
  });

  it('the managing of a tenant', async () => {
    const { key_id } = await ok('POST /api/keys', { body: { name: 'new', role: 'viewer' } });
    await ok('DELETE /api/keys/:key_id', { ids: [key_id] });
    const { id } = await ok('POST /api/agents', { body: { name: 'new', instructions: 'Be brief.' } });
    await ok('DELETE /api/agents/:id', { ids: [id] });
    await ok('PATCH /api/settings', { body: { retention_days: { sessions: 30 } } });
    await ok('PUT /api/webhook', { body: { url: `${hooks.url}/hook` } });
    await ok('DELETE /api/webhook');
    await ok('POST /api/sign-in', { body: { key: admin.connection.key } });
    await ok('DELETE /api/sign-in');

    const { operator } = world.warrant;
    const { tenant_id } = await ok('POST /api/tenants', { body: { name: 'new' } }, operator);
    await ok(
      'PATCH /api/tenants/:id',
      { ids: [tenant_id], body: { limits: { storage_bytes: 1 } } },
      operator,
    );
    for (const route of routes(/^(GET|DELETE) \/api\/tenants/)
      .sort()
      .reverse())
      await ok(route, { ids: [tenant_id] }, operator);
  });

  it('MCP', async () => {
    const headers = { accept: 'application/json, text/event-stream' };
    await ok('POST /mcp', { headers, body: { jsonrpc: '2.0', id: 1, method: 'tools/list' } });
    await ok('POST /mcp', { headers, body: { jsonrpc: '2.0', method: 'notifications/initialized' } });
    for (const route of ['GET /mcp', 'DELETE /mcp']) expect((await api.call(admin, route)).status).toBe(405);
  });

  it('and every route that can succeed has, above', () => {
    const succeeds = (statuses = []) => statuses.some((status) => Number(status) < 400);
    const untried = routes().filter(
      (route) => succeeds(Object.keys(api.operations.get(route).responses)) && !succeeds(api.seen.get(route)),
    );
    expect(untried).toEqual([]);
  });
});

describe('real errors match it:', () => {
  const needs = (route) => api.operations.get(route).security[0];

  it('with no key', async () => {
    for (const route of routes()) {
      const { status } = await api.call(world.warrant.clientFor(''), route);
      expect([route, status === 401]).toEqual([route, needs(route) !== undefined]);
    }
  });

  it.each(['viewer', 'analyst'])('for the role %s, with unknown ids and no body', async (role) => {
    const client = await keyFor(world.warrant, admin, role);
    for (const route of routes().filter(needs)) {
      const { status } = await api.call(client, route);
      const [permission] = needs(route).key ?? [];
      expect([route, status === 403]).toEqual([route, !permission || !may(role, permission)]);
    }
  });

  it('for a body that is broken, of the wrong shape or type, or too large', async () => {
    const bodies = [{ body: '{' }, { body: '[]' }, { body: 'a', headers: { 'content-type': 'text/plain' } }];
    for (const route of routes().filter((one) => api.operations.get(one).requestBody)) {
      const client = needs(route)?.operator_key ? world.warrant.operator : admin;
      for (const request of bodies)
        expect((await api.call(client, route, request)).status).toBeGreaterThanOrEqual(400);
    }
    const body = { goal: 'x'.repeat(2 ** 20) };
    expect((await api.call(admin, 'POST /api/sessions', { body })).status).toBe(413);
  });

  it('past the rate', async () => {
    const hasty = await world.warrant.tenant({ requests_per_minute: 1 });
    const replies = await Promise.all([1, 2, 3].map(() => api.call(hasty, 'GET /api/me')));
    expect(replies.map(({ status }) => status)).toContain(429);
  });
});
