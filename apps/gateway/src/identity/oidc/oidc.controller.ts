import { Controller, Get, Query, Res } from '@nestjs/common';
import { Problem } from '@warrant/contracts';
import { Log } from '@warrant/platform';
import type { FastifyReply } from 'fastify';
import { Requires } from '../access.js';
import { Browser } from '../browser.js';
import { SignIns } from '../sign-ins.js';
import { Oidc, OIDC_PATH } from './oidc.js';

const ATTEMPT_MS = 600_000;

/** Where to land afterwards: a page of ours, and never another site. */
const ownPath = (next: unknown): string =>
  typeof next === 'string' && /^\/(?![/\\])[!-~]{0,1000}$/.test(next) ? next : '/';

/** The code flow. An attempt's secrets travel in a cookie, so it can end on another replica than it began on. */
@Controller(OIDC_PATH)
@Requires('anyone')
export class OidcController {
  constructor(
    private readonly oidc: Oidc,
    private readonly signIns: SignIns,
    private readonly browser: Browser,
    private readonly log: Log,
  ) {}

  @Get()
  begin(@Res() reply: FastifyReply, @Query('next') next: unknown) {
    return this.redirect(reply, async () => {
      const { url, secrets } = await this.oidc.begin();
      this.browser.set(
        reply,
        'warrant_attempt',
        [...secrets, Buffer.from(ownPath(next)).toString('base64url')].join('.'),
        new Date(Date.now() + ATTEMPT_MS),
      );
      return url.href;
    });
  }

  @Get('callback')
  finish(@Res() reply: FastifyReply) {
    return this.redirect(reply, async () => {
      const secrets = this.browser.read(reply.request, 'warrant_attempt')?.split('.');
      if (secrets?.length !== 4)
        throw new Problem(
          'unauthenticated',
          'This sign-in took too long, or began in another browser. Try again.',
        );
      const next = Buffer.from(secrets.pop() ?? '', 'base64url').toString();
      this.browser.clear(reply, 'warrant_attempt');
      const caller = await this.oidc.finish(new URL(reply.request.url, 'http://gateway').search, secrets);
      const { secret, expires_at } = await this.signIns.open(caller);
      this.browser.set(reply, 'warrant_sign_in', secret, expires_at);
      return ownPath(next);
    });
  }

  /** A person is looking, so a failure leads back to the sign-in page rather than to a problem document. */
  private async redirect(reply: FastifyReply, destination: () => Promise<string>) {
    const url = await destination().catch((error: unknown) => {
      this.log.failure('A sign-in failed', error);
      return `/sign-in#error=${encodeURIComponent(Problem.masking(error).message.toWellFormed())}`;
    });
    return reply.redirect(url, 303);
  }
}
