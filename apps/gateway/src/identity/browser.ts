import { Injectable } from '@nestjs/common';
import { CSRF_HEADER, Problem } from '@warrant/contracts';
import { parse, serialize } from 'cookie';
import type { FastifyReply, FastifyRequest } from 'fastify';
import { IdentitySettings } from './settings.js';

const COOKIES = {
  warrant_sign_in: { path: '/api', sameSite: 'strict' },
  // It has to come back with the identity provider's redirect.
  warrant_attempt: { path: '/api/sign-in', sameSite: 'lax' },
} as const;

type CookieName = keyof typeof COOKIES;

/** Cookies, and the checks that keep another site from riding on them. */
@Injectable()
export class Browser {
  constructor(private readonly settings: IdentitySettings) {}

  /** The sign-in that a request carries. Throws if it would change something and another site could have sent it. */
  signInOf(request: FastifyRequest): string | undefined {
    const secret = this.read(request, 'warrant_sign_in');
    if (!secret || ['GET', 'HEAD'].includes(request.method)) return secret;
    this.refuseCrossSite(request);
    if (request.headers[CSRF_HEADER] === '1') return secret;
    throw new Problem('forbidden', `With the sign-in cookie, a change needs the header "${CSRF_HEADER}: 1".`);
  }

  /** Browsers send Sec-Fetch-Site only to HTTPS and to loopback. Elsewhere Origin has to do. */
  refuseCrossSite({ headers: { origin, host, 'sec-fetch-site': site } }: FastifyRequest): void {
    const ours = [undefined, this.settings.publicOrigin, `http://${host}`, `https://${host}`];
    if (site ? site === 'same-origin' : ours.includes(origin)) return;
    throw new Problem('forbidden', 'This request came from another site.');
  }

  read(request: FastifyRequest, name: CookieName): string | undefined {
    return parse(request.headers.cookie ?? '')[name];
  }

  set(reply: FastifyReply, name: CookieName, value: string, expires: Date): void {
    // These headers can be forged, but only to make the forger's own cookie stricter.
    const { origin, 'x-forwarded-proto': forwarded } = reply.request.headers;
    const secure = [this.settings.publicOrigin, origin, forwarded].some((one) =>
      String(one).startsWith('https'),
    );
    void reply.header(
      'set-cookie',
      serialize(name, value, { ...COOKIES[name], httpOnly: true, secure, expires }),
    );
  }

  clear(reply: FastifyReply, name: CookieName): void {
    this.set(reply, name, '', new Date(0));
  }
}
