import { randomUUID } from 'node:crypto';
import { addDocument, runMission, runSql } from '@warrant/testing';
import { GOAL, keyFor, problemOf, runUntil, send, TRIAL, useWarrant } from './mission.fixture.js';
import { postForStream } from './reasoning.fixture.js';
import { settledWatch } from './watches.fixture.js';

const world = useWarrant('servers', { env: { LOG_LEVEL: 'debug' } });
const PUBLIC = [
  'GET /health/live',
  'GET /health/ready',
  'GET /metrics',
  'GET /api/signing-key',
  'GET /api/openapi.json',
  'GET /api/reference',
  'GET /api/reference/:file',
  'GET /api/sign-in/oidc',
  'GET /api/sign-in/oidc/callback',
  ...['GET', 'POST', 'DELETE'].map((method) => `${method} /api/sign-in`),
];
/** The console's one page and its files, which hold no data. */
const CONSOLE = /^GET(,HEAD)? \/($|assets|sign-in|sessions|approvals|library|chat|watches|admin)/;
const isOperators = (route) => route.includes(' /api/tenants');

/** Sound bodies, so that a refusal can only be about the caller. */
const BODIES = {
  'POST /api/tenants': { name: 'new' },
  'POST /api/keys': { name: 'new', role: 'viewer' },
  'PATCH /api/settings': { second_reviewer: true },
  'POST /api/sessions': { goal: 'Is there anything new?' },
  'POST /api/approvals/:checkpoint_id/decision': { approved: true },
  'POST /api/sessions/:id/steer': { message: 'Be brief.' },
  'POST /api/sessions/:id/fork': { at_seq: 1 },
  'POST /api/agents': { name: 'new', instructions: 'Be brief.' },
  'POST /api/tools/:id': { query: 'zorvatide gout' },
};

let owner, ids, routes, operators, tenants;

beforeAll(async () => {
  owner = await world.warrant.tenant();
  await owner.json('PATCH', '/api/settings', { confidential_terms: ['Project Zorvatide'] });
  ids = {
    documents: (await addDocument(owner, 'zorvatide.md', TRIAL)).document_id,
    sessions: (await runMission(owner, { goal: GOAL })).session_id,
    approvals: (await runUntil(owner, 'final_review')).checkpoint_id,
    keys: (await owner.createKey({ name: 'zorvatide team', role: 'viewer' })).key_id,
    agents: (await owner.json('POST', '/api/agents', { name: 'zorvatide expert', instructions: 'Know it.' }))
      .id,
    conversations: (await postForStream(owner, '/api/chat/messages', { content: GOAL }))[0].conversation_id,
    watches: (await settledWatch(owner)).watch_id,
  };
  // The server logs each route as it is registered, so a new one joins the walk by itself.
  routes = world.warrant.processes.all.output
    .split('\n')
    .filter((line) => line.includes('"msg":"Route"'))
    .map((line) => JSON.parse(line))
    .map(({ method, route }) => `${method} ${route}`)
    .filter((route) => !route.startsWith('HEAD') && !PUBLIC.includes(route) && !CONSOLE.test(route))
    // Its tools call these very routes. See mcp-server.spec.ts.
    .filter((route) => !route.endsWith(' /mcp'));
  operators = routes.filter(isOperators);
  routes = routes.filter((route) => !isOperators(route));
  tenants = (await owner.json('GET', '/api/me')).tenant_id;
  expect([...routes, ...operators]).toEqual(
    expect.arrayContaining([...Object.keys(BODIES), 'GET /api/sessions/:id/stream']),
  );
});

const isOwned = (route) => Object.keys(ids).some((kind) => route.includes(`/${kind}/:`));

function call(client, route, values = { ...ids, tenants, sources: 'S1', tools: 'rag_search' }) {
  const [method, pattern] = route.split(' ');
  const path = pattern.replace(/(\w+)\/:\w+/g, (_, kind) => {
    if (!values[kind]) throw new Error(`This test needs one of the owner's ${kind} for ${route}`);
    return `${kind}/${values[kind]}`;
  });
  return send(client, method, path, { body: BODIES[route] });
}

async function walk(client, some = routes, values) {
  const answers = [];
  for (const route of some) {
    const response = await call(client, route, values);
    answers.push({ route, status: response.status, text: await response.text() });
  }
  return answers;
}

const otherThan = (status, answers) =>
  answers.filter((one) => one.status !== status).map(({ route }) => route);
const reads = () => routes.filter((route) => route.startsWith('GET '));

describe('every route', () => {
  it('that reads answers its owner', async () => {
    expect(otherThan(200, await walk(owner, reads()))).toEqual([]);
  });

  it.each([
    ['no key', ''],
    ['an unknown key', 'wrk_unknown'],
  ])('refuses %s', async (_what, key) => {
    expect(otherThan(401, await walk(world.warrant.clientFor(key), [...routes, ...operators]))).toEqual([]);
  });

  it("refuses the operator's key, but for managing tenants, which no other key may", async () => {
    expect(otherThan(403, await walk(world.warrant.operator))).toEqual([]);
    expect(otherThan(403, await walk(owner, operators))).toEqual([]);
  });

  it('lets a viewer read, and change nothing', async () => {
    const viewer = await keyFor(world.warrant, owner, 'viewer');
    const writes = routes.filter((route) => !reads().includes(route));
    expect(otherThan(403, await walk(viewer, writes))).toEqual([]);
    expect(otherThan(200, await walk(viewer, reads())).sort()).toEqual([
      'GET /api/audit',
      'GET /api/audit/verification',
      'GET /api/health',
      'GET /api/keys',
      'GET /api/webhook',
    ]);
  });

  it("shows another tenant's admin nothing, and lets it change nothing", async () => {
    // Reading a report is itself audited, so the audit log is the one thing that moves.
    const steady = reads().filter((route) => !route.includes('/audit'));
    const before = await walk(owner, steady);
    const answers = await walk(await world.warrant.tenant());
    expect(
      otherThan(
        404,
        answers.filter(({ route }) => isOwned(route)),
      ),
    ).toEqual([]);
    const secrets = new RegExp(['zorvatide', ...Object.values(ids)].join('|'), 'i');
    expect(answers.filter(({ text }) => secrets.test(text))).toEqual([]);
    expect(await walk(owner, steady)).toEqual(before);
  });

  it('answers an odd id with a 400 or a 404', async () => {
    const odd = [
      '%00',
      '%ED%A0%80',
      '%zz',
      "'%20or%201=1--",
      '__proto__',
      'constructor',
      '9'.repeat(5_000),
      randomUUID(),
    ];
    for (const id of odd) {
      for (const route of routes.filter((one) => one.includes(':'))) {
        const { status } = await problemOf(call(owner, route, new Proxy({}, { get: () => id })));
        expect([route, id.slice(0, 20), [400, 404].includes(status)]).toEqual([route, id.slice(0, 20), true]);
      }
    }
  });
});

it("starts no session on another tenant's document", async () => {
  const starting = (await world.warrant.tenant()).start({ goal: GOAL, document_ids: [ids.documents] });
  await expect(starting).rejects.toMatchObject({ status: 404 });
});

describe('a key', () => {
  it('is stored only as a hash', async () => {
    const rows = await runSql(world.warrant.sandbox.env.DATABASE_URL, 'select api_keys::text from api_keys');
    expect(rows).not.toEqual([]);
    expect(JSON.stringify(rows)).not.toContain(owner.connection.key.slice(4));
  });

  it('stops working when it is revoked, which the last admin key cannot be', async () => {
    const admin = await world.warrant.tenant();
    const { key_id, api_key } = await admin.createKey({ name: 'brief', role: 'admin' });
    const list = (client) => client.json('GET', '/api/keys');
    await list(world.warrant.clientFor(api_key));
    await admin.json('DELETE', `/api/keys/${key_id}`);
    await expect(list(world.warrant.clientFor(api_key))).rejects.toMatchObject({ status: 401 });
    const [last] = (await list(admin)).items;
    await expect(admin.json('DELETE', `/api/keys/${last.key_id}`)).rejects.toMatchObject({ status: 409 });
  });

  it.each(['analyst', 'reviewer', 'clinician'])('of the role %s manages nothing', async (role) => {
    const managing = ['POST /api/keys', 'DELETE /api/keys/:key_id', 'PATCH /api/settings'];
    expect(otherThan(403, await walk(await keyFor(world.warrant, owner, role), managing))).toEqual([]);
  });
});
