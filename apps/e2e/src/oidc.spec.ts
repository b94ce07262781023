import { randomUUID } from 'node:crypto';
import { Warrant } from '@warrant/testing';
import { generateKeyPair } from 'jose';
import { tenantIdOf } from './data.fixture.js';
import { useTerminal } from './cli.fixture.js';
import { GOAL, problemOf, send, tenantWithTrial } from './mission.fixture.js';
import { startProvider } from './oidc.fixture.js';
import { browserAt, cookiesOf, CSRF } from './sign-in.fixture.js';

/** Never contacted: the test stands where the proxy would. */
const PUBLIC_URL = 'https://warrant.example';
const { launch } = useTerminal();
let provider, warrant, admin, warrant_tenant;

beforeAll(async () => {
  provider = await startProvider(PUBLIC_URL);
  const env = {
    ...provider.env,
    OIDC_NAME: 'Staff login',
    OIDC_ROLE_CLAIM: 'access.groups',
    OIDC_ROLES: 'staff=viewer, medical=analyst, it=admin',
  };
  warrant = await Warrant.start({ topology: 'servers', env });
  admin = await tenantWithTrial(warrant);
  warrant_tenant = await tenantIdOf(admin);
});
afterAll(async () => {
  provider?.close();
  await warrant?.stop();
});

const member = (...groups) => ({ warrant_tenant, access: { groups } });
const get = (path, cookie = '') =>
  fetch(new URL(path, warrant.url), { redirect: 'manual', headers: { cookie } });
const me = (token) => send(warrant.clientFor(token), 'GET', '/api/me');

/** Goes to the provider and through its pages, and stops short of the way back. */
async function visitProvider(claims, query = '') {
  provider.signingIn = claims;
  let response = await get(`/api/sign-in/oidc${query}`);
  const [attempt, jar] = [cookiesOf(response), []];
  for (;;) {
    const next = new URL(response.headers.get('location'), response.url);
    if (next.origin === PUBLIC_URL) return { back: next.pathname + next.search, attempt };
    response = await get(next, jar.join('; '));
    jar.unshift(cookiesOf(response));
  }
}

async function signIn(claims) {
  const { back, attempt } = await visitProvider(claims);
  const response = await get(back, attempt);
  return { response, browser: browserAt(warrant.url, cookiesOf(response)), lands: landing(response) };
}

const landing = (response) => decodeURIComponent(response.headers.get('location'));

it('works with keys while the provider is away, and finds it once it is back', async () => {
  provider.away = true;
  expect(landing(await get('/api/sign-in/oidc'))).toMatch(/^\/sign-in#error=.*OIDC_ISSUER/);
  expect((await me(await provider.handMade(member('it')))).status).toBe(503);
  expect((await me(admin.connection.key)).status).toBe(200);
  provider.away = false;
  expect((await me(await provider.handMade(member('it')))).status).toBe(200);
});

describe('signing in', () => {
  it.each([
    ['/approvals/1?x=y', '/approvals/1?x=y'],
    ['//elsewhere.example', '/'],
    ['/\\elsewhere.example', '/'],
  ])('from a link to %s lands on %s', async (next, page) => {
    const { back, attempt } = await visitProvider(
      { sub: 'linked', ...member('it') },
      `?next=${encodeURIComponent(next)}`,
    );
    expect(landing(await get(back, attempt))).toBe(page);
  });
  it('gives the tenant and the highest role in the claims, to the same person each time', async () => {
    expect((await (await get('/api/sign-in')).json()).methods).toContainEqual({
      id: 'oidc',
      name: 'Staff login',
      url: '/api/sign-in/oidc',
    });
    const claims = { sub: 'one', name: 'First analyst', ...member('staff', 'medical', 'choir') };
    const { response, browser, lands } = await signIn(claims);
    expect(lands).toBe('/');
    expect(response.headers.getSetCookie().at(-1)).toMatch(/^warrant_sign_in=.*HttpOnly; Secure/);
    const who = await (await browser('GET', '/api/me')).json();
    expect(who).toMatchObject({ name: 'First analyst', role: 'analyst', tenant_id: warrant_tenant });
    expect((await admin.json('GET', '/api/keys')).items[0]).toMatchObject({
      key_id: who.key_id,
      kind: 'person',
    });

    const { session_id } = await (
      await browser('POST', '/api/sessions', { body: { goal: GOAL }, headers: CSRF })
    ).json();
    const cancel = async (as) =>
      (await (await signIn(as)).browser('POST', `/api/sessions/${session_id}/cancel`, { headers: CSRF }))
        .status;
    expect(await cancel({ ...claims, sub: 'two' })).toBe(403);
    expect(await cancel(claims)).toBe(200);
  });

  it.each([
    ['the provider says no', () => undefined, /access_denied/],
    ['no group has a role', () => ({ sub: 'one', ...member('choir', 'admin') }), /no role/],
    ['no tenant is named', () => ({ sub: 'one', access: { groups: 'it' } }), /warrant_tenant/],
    [
      'the tenant is unknown',
      () => ({ sub: 'one', ...member('it'), warrant_tenant: randomUUID() }),
      /unknown/,
    ],
  ])('fails, and says why, when %s', async (_when, claims, why) => {
    const { browser, lands } = await signIn(claims());
    expect(lands).toMatch(why);
    expect((await browser('GET', '/api/me')).status).toBe(401);
  });

  it('ends only in the browser where it began, and only once', async () => {
    const claims = { sub: 'one', ...member('staff') };
    const [mine, theirs] = [await visitProvider(claims), await visitProvider(claims)];
    expect(landing(await get(mine.back))).toContain('#error=');
    expect(landing(await get(mine.back, theirs.attempt))).toContain('#error=');
    expect(landing(await get(mine.back, mine.attempt))).toBe('/');
    expect(landing(await get(mine.back, mine.attempt))).toContain('invalid_grant');
  });
});

describe('a bearer token', () => {
  it('acts with its own tenant and role', async () => {
    const client = warrant.clientFor(await provider.token(member('staff')));
    expect(await client.json('GET', '/api/me')).toMatchObject({
      role: 'viewer',
      tenant_id: warrant_tenant,
      expires_at: expect.any(String),
    });
    await expect(client.start({ goal: GOAL })).rejects.toMatchObject({ status: 403 });
  });

  it('is refused when it is expired, or from or for someone else', async () => {
    const tokens = await Promise.all([
      ...[{ exp: 1 }, { exp: undefined }, { aud: 'warrant' }, { iss: 'https://other.example' }].map(
        (claims) => provider.handMade({ ...member('it'), ...claims }),
      ),
      provider.handMade(member('it'), (await generateKeyPair('RS256')).privateKey),
    ]);
    for (const token of [...tokens, `eyJhbGciOiJub25lIn0.${tokens[0].split('.')[1]}.`, 'eyJ..'])
      expect(await problemOf(me(token))).toMatchObject({ status: 401 });
  });

  it('ends with its streams when its holder is revoked, and stays dead when they come back', async () => {
    const now = Math.floor(Date.now() / 1000);
    const [old, later] = await Promise.all(
      [now - 60, now + 60].map((iat) => provider.handMade({ sub: 'leaver', iat, ...member('staff') })),
    );
    const { session_id } = await admin.start({ goal: GOAL });
    const stream = await send(warrant.clientFor(old), 'GET', `/api/sessions/${session_id}/stream`);
    await admin.json('DELETE', `/api/keys/${(await (await me(old)).json()).key_id}`);
    expect(await stream.text()).toContain('session_started');
    expect([(await me(old)).status, (await me(later)).status, (await me(old)).status]).toEqual([
      401, 200, 401,
    ]);
  });
});

it('does not start with settings that are unsafe or incomplete, and names each', async () => {
  const env = { ...warrant.sandbox.env, OIDC_ISSUER: 'http://login.example', OIDC_ROLES: 'it=root' };
  const { code, stderr } = await launch(['serve', '--only', 'gateway'], { env }).ended;
  expect(code).toBe(2);
  expect(stderr).toMatch(/WARRANT_PUBLIC_URL.*OIDC_ISSUER: must use HTTPS.*OIDC_CLIENT_ID.*OIDC_ROLES/);
});
