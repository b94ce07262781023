import { runSql, Warrant } from '@warrant/testing';
import { GOAL, problemOf, send, tenantWithTrial, useWarrant } from './mission.fixture.js';
import { browserAt, cookiesOf, CSRF, signIn } from './sign-in.fixture.js';

const PARTNER = 'https://partner.example';
const world = useWarrant('servers', { extractive: true });
let replica, admin;

beforeAll(async () => {
  const env = { ...world.warrant.sandbox.env, WARRANT_CORS_ORIGINS: PARTNER };
  replica = await Warrant.start({ topology: 'embedded', env });
  admin = await tenantWithTrial(world.warrant);
});
afterAll(() => replica?.stop());

async function signedIn(request = {}) {
  const key = await admin.createKey({ name: 'analyst', role: 'analyst', ...request });
  const cookie = cookiesOf(await signIn(world.warrant.url, { key: key.api_key }));
  return {
    ...key,
    cookie,
    here: browserAt(world.warrant.url, cookie),
    there: browserAt(replica.url, cookie),
  };
}

const waitingStream = async () => `/api/sessions/${(await admin.start({ goal: GOAL })).session_id}/stream`;

describe('a sign-in', () => {
  it('is a cookie that scripts cannot read, is not the key, and works on every replica', async () => {
    const response = await signIn(world.warrant.url, { key: admin.connection.key });
    const [line] = response.headers.getSetCookie();
    expect(line).toMatch(/Expires=.*; HttpOnly; SameSite=Strict$/);
    expect(line).not.toContain(admin.connection.key.slice(4));
    const me = await (await browserAt(replica.url, cookiesOf(response))('GET', '/api/me')).json();
    expect(me).toEqual(await response.json());
    expect(me).toMatchObject({
      role: 'admin',
      tenant_name: 'test',
      permissions: ['read', 'run', 'review', 'manage'],
    });
    const asKey = replica.clientFor(cookiesOf(response).split('=')[1]);
    await expect(asKey.json('GET', '/api/me')).rejects.toMatchObject({ status: 401 });
  });

  it('is Secure behind HTTPS', async () => {
    const response = await signIn(
      replica.url,
      { key: admin.connection.key },
      { 'x-forwarded-proto': 'https' },
    );
    expect(response.headers.get('set-cookie')).toContain('; Secure');
  });

  it('is refused without a sound key or ticket', async () => {
    const bodies = [{ key: 'wrk_unknown' }, { ticket: 'x' }, { key: replica.operator.connection.key }, {}];
    const problems = await Promise.all(bodies.map((body) => problemOf(signIn(replica.url, body))));
    expect(problems.map(({ status }) => status)).toEqual([401, 401, 403, 422]);
  });

  it("counts against its tenant's rate", async () => {
    const { key } = (await world.warrant.tenant({ requests_per_minute: 1 })).connection;
    expect([
      (await signIn(replica.url, { key })).status,
      (await signIn(replica.url, { key })).status,
    ]).toEqual([200, 429]);
  });

  it('changes nothing without its header, or from another site', async () => {
    const { here, api_key } = await signedIn();
    const start = async (headers) =>
      (await here('POST', '/api/sessions', { body: { goal: GOAL }, headers })).status;
    expect(await start({})).toBe(403);
    expect(await start({ ...CSRF, origin: PARTNER })).toBe(403);
    expect(await start({ ...CSRF, 'sec-fetch-site': 'same-site' })).toBe(403);
    expect(await start({ ...CSRF, origin: world.warrant.url })).toBe(201);
    expect((await here('DELETE', '/api/sign-in')).status).toBe(403);
    expect((await signIn(replica.url, { key: api_key }, { origin: PARTNER })).status).toBe(403);
  });

  it.each([
    ['signing out', ({ here }) => here('DELETE', '/api/sign-in', { headers: CSRF })],
    ['revoking its key', ({ key_id }) => admin.json('DELETE', `/api/keys/${key_id}`)],
  ])('ends, with its streams on every replica, on %s', async (_how, end) => {
    const person = await signedIn();
    const stream = await person.there('GET', await waitingStream());
    expect(stream.status).toBe(200);
    await end(person);
    expect((await person.here('GET', '/api/me')).status).toBe(401);
    await stream.text();
    expect((await person.there('GET', '/api/me')).status).toBe(401);
  });

  it('expires', async () => {
    const { here, key_id } = await signedIn();
    await runSql(
      world.warrant.sandbox.env.DATABASE_URL,
      `update sign_ins set expires_at = now() where key_id = '${key_id}'`,
    );
    expect((await here('GET', '/api/me')).status).toBe(401);
  });
});

describe('a key that expires', () => {
  it('takes its sign-ins and streams along', async () => {
    const expires_at = new Date(Date.now() + 3_600_000).toISOString();
    const { here, key_id, api_key } = await signedIn({ expires_at });
    expect(await (await here('GET', '/api/me')).json()).toMatchObject({ expires_at });
    const client = replica.clientFor(api_key);
    const stream = await send(client, 'GET', await waitingStream());
    expect(stream.status).toBe(200);
    await runSql(
      world.warrant.sandbox.env.DATABASE_URL,
      `update api_keys set expires_at = now() where key_id = '${key_id}'`,
    );
    await stream.text();
    expect((await send(client, 'GET', '/api/me')).status).toBe(401);
    expect((await here('GET', '/api/me')).status).toBe(401);
  });

  it('cannot be made in the past, nor be the last admin key', async () => {
    const own = await world.warrant.tenant();
    const make = (expires_at) => own.createKey({ name: 'brief', role: 'admin', expires_at });
    await expect(make('2001-01-01T00:00:00Z')).rejects.toThrow('expires_at: must be in the future');
    await make('2999-01-01T00:00:00+02:00');
    const [brief, lasting] = (await own.json('GET', '/api/keys')).items;
    expect(brief).toMatchObject({ kind: 'key', expires_at: '2998-12-31T22:00:00.000Z' });
    await expect(own.json('DELETE', `/api/keys/${lasting.key_id}`)).rejects.toMatchObject({ status: 409 });
  });
});

it('lets no other origin read an answer unless it is listed, and none with the cookie', async () => {
  const allowed = async ({ url }, origin, method, path) => {
    const headers = { origin, 'access-control-request-method': 'PATCH' };
    const response = await send({ connection: { ...admin.connection, url } }, method, path, { headers });
    await response.body?.cancel();
    expect(response.headers.has('access-control-allow-credentials')).toBe(false);
    return response.headers.get('access-control-allow-origin');
  };
  for (const request of [
    ['OPTIONS', '/api/settings'],
    ['GET', '/api/me'],
    ['GET', await waitingStream()],
  ]) {
    expect(await allowed(world.warrant, PARTNER, ...request)).toBeNull();
    expect(await allowed(replica, 'https://other.example', ...request)).toBeNull();
    expect(await allowed(replica, PARTNER, ...request)).toBe(PARTNER);
  }
});

it('prints a link that works once, and only on a machine of its own', async () => {
  expect(world.warrant.processes.all.output).not.toContain('ticket=');
  const local = await Warrant.start({ topology: 'embedded' });
  try {
    const [, ticket] = /\/sign-in#ticket=(\S+)/.exec(local.processes.all.output);
    expect((await browserAt(local.url, `warrant_sign_in=${ticket}`)('GET', '/api/me')).status).toBe(401);
    expect(await (await signIn(local.url, { ticket })).json()).toMatchObject({ tenant_name: 'local' });
    expect((await signIn(local.url, { ticket })).status).toBe(401);
  } finally {
    await local.stop();
  }
});
