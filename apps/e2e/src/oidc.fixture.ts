import { once } from 'node:events';
import { createServer } from 'node:http';
import { exportJWK, generateKeyPair, SignJWT } from 'jose';
import Provider from 'oidc-provider';
import MemoryAdapter from 'oidc-provider/lib/adapters/memory_adapter.js';

export const AUDIENCE = 'https://warrant.example/api';

/** A real OpenID provider on loopback. Whoever is `signingIn` is let in at once, and with nobody it refuses. */
export async function startProvider(publicUrl) {
  const server = createServer();
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const issuer = `http://127.0.0.1:${server.address().port}`;
  const { privateKey } = await generateKeyPair('RS256', { extractable: true });
  const world = {
    signingIn: undefined,
    away: false,
    env: {
      WARRANT_PUBLIC_URL: publicUrl,
      OIDC_ISSUER: issuer,
      OIDC_CLIENT_ID: 'warrant',
      OIDC_CLIENT_SECRET: 'a secret',
      OIDC_AUDIENCE: AUDIENCE,
    },
    /** An access token from the token endpoint. */
    async token(claims) {
      world.signingIn = claims;
      const body = new URLSearchParams({ grant_type: 'client_credentials', resource: AUDIENCE });
      const headers = { authorization: `Basic ${btoa('pipeline:secret')}` };
      return (await (await fetch(`${issuer}/token`, { method: 'POST', body, headers })).json()).access_token;
    },
    /** One that the provider would not issue. */
    handMade(claims, key = privateKey) {
      const now = Math.floor(Date.now() / 1000);
      return new SignJWT({ iss: issuer, aud: AUDIENCE, sub: 'someone', iat: now, exp: now + 600, ...claims })
        .setProtectedHeader({ alg: 'RS256' })
        .sign(key);
    },
    close: () => server.close().closeAllConnections(),
  };

  const provider = new Provider(issuer, {
    // Under another name, it draws no warning that it forgets everything.
    adapter: class Forgetful extends MemoryAdapter {},
    clients: [
      {
        client_id: 'warrant',
        client_secret: 'a secret',
        redirect_uris: [`${publicUrl}/api/sign-in/oidc/callback`],
      },
      {
        client_id: 'pipeline',
        client_secret: 'secret',
        grant_types: ['client_credentials'],
        response_types: [],
      },
    ],
    jwks: { keys: [await exportJWK(privateKey)] },
    cookies: { keys: ['for tests'] },
    pkce: { required: () => true },
    claims: { profile: ['name', 'warrant_tenant', 'access'], email: ['email'] },
    ttl: {
      AccessToken: 600,
      ClientCredentials: 600,
      Grant: 600,
      IdToken: 600,
      Interaction: 600,
      Session: 600,
    },
    features: {
      devInteractions: { enabled: false },
      clientCredentials: { enabled: true },
      resourceIndicators: {
        getResourceServerInfo: () => ({ scope: '', audience: AUDIENCE, accessTokenFormat: 'jwt' }),
      },
    },
    extraTokenClaims: () => world.signingIn,
    findAccount: (_context, accountId) => ({ accountId, claims: () => world.signingIn }),
  });

  async function interact(request, response) {
    const accountId = world.signingIn?.sub;
    if (!accountId) return provider.interactionFinished(request, response, { error: 'access_denied' });
    const grant = new provider.Grant({ accountId, clientId: 'warrant' });
    grant.addOIDCScope('openid profile email');
    return provider.interactionFinished(request, response, {
      login: { accountId },
      consent: { grantId: await grant.save() },
    });
  }
  const answer = provider.callback();
  server.on('request', (request, response) => {
    if (world.away) return response.writeHead(503).end();
    return (request.url.startsWith('/interaction/') ? interact : answer)(request, response);
  });
  return world;
}
