import { Problem } from '@warrant/contracts';
import { createRemoteJWKSet, errors, jwtVerify } from 'jose';
import * as client from 'openid-client';
import type { Claims } from './person.js';
import type { OidcSettings } from './settings.js';

const TIMEOUT_S = 10;

/** The identity provider's side of OpenID Connect. Making one reads its discovery document. */
export class Provider {
  private readonly keys;

  private constructor(
    private readonly configuration: client.Configuration,
    private readonly settings: OidcSettings,
  ) {
    this.keys = createRemoteJWKSet(new URL(configuration.serverMetadata().jwks_uri ?? ''));
  }

  static async discover(settings: OidcSettings): Promise<Provider> {
    const { OIDC_ISSUER, OIDC_CLIENT_ID, OIDC_CLIENT_SECRET: secret } = settings;
    const issuer = new URL(OIDC_ISSUER);
    // eslint-disable-next-line @typescript-eslint/no-deprecated -- The settings allow plain HTTP only on loopback.
    const execute = issuer.protocol === 'http:' ? [client.allowInsecureRequests] : [];
    const authentication = secret ? client.ClientSecretBasic(secret) : client.None();
    try {
      const options = { execute, timeout: TIMEOUT_S };
      return new Provider(
        await client.discovery(issuer, OIDC_CLIENT_ID, undefined, authentication, options),
        settings,
      );
    } catch (cause) {
      throw unreachable(cause);
    }
  }

  /** Where to send the browser, and the secrets that it must bring back. */
  async begin(redirect_uri: string): Promise<{ url: URL; secrets: string[] }> {
    const [verifier, state, nonce] = [
      client.randomPKCECodeVerifier(),
      client.randomState(),
      client.randomNonce(),
    ];
    const url = client.buildAuthorizationUrl(this.configuration, {
      ...{ redirect_uri, state, nonce, scope: this.settings.OIDC_SCOPES },
      code_challenge: await client.calculatePKCECodeChallenge(verifier),
      code_challenge_method: 'S256',
    });
    return { url, secrets: [verifier, state, nonce] };
  }

  /** Some providers put a person's claims in the ID token, and others give them only when asked. */
  async finish(callback: URL, [pkceCodeVerifier, expectedState, expectedNonce]: string[]): Promise<Claims> {
    const { configuration } = this;
    try {
      const checks = { pkceCodeVerifier, expectedState, expectedNonce, idTokenExpected: true };
      const tokens = await client.authorizationCodeGrant(configuration, callback, checks);
      const claims = tokens.claims() as client.IDToken;
      if (!configuration.serverMetadata().userinfo_endpoint) return claims;
      return { ...(await client.fetchUserInfo(configuration, tokens.access_token, claims.sub)), ...claims };
    } catch (cause) {
      const said =
        cause instanceof client.AuthorizationResponseError || cause instanceof client.ResponseBodyError;
      const why = said ? `it answered ${cause.error.slice(0, 50)}` : (cause as Error).message;
      throw new Problem('unauthenticated', `The identity provider did not sign you in: ${why}.`, { cause });
    }
  }

  async verify(token: string, audience: string): Promise<Claims & { exp?: number }> {
    const { issuer } = this.configuration.serverMetadata();
    try {
      return (await jwtVerify(token, this.keys, { issuer, audience, requiredClaims: ['sub', 'iat', 'exp'] }))
        .payload;
    } catch (cause) {
      // The plain JOSEError is a key set that could not be read.
      const isTokens =
        cause instanceof errors.JOSEError &&
        ![errors.JOSEError.code, errors.JWKSTimeout.code].includes(cause.code);
      throw isTokens
        ? new Problem('unauthenticated', `This token is refused: ${cause.message}.`)
        : unreachable(cause);
    }
  }
}

const unreachable = (cause: unknown) =>
  new Problem(
    'unavailable',
    `The identity provider (OIDC_ISSUER) cannot be used: ${(cause as Error).message}.`,
    { cause },
  );
