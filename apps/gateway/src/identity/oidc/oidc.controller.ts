import { Controller, Get, Res } from '@nestjs/common';
import { Problem } from '@warrant/contracts';
import { Log } from '@warrant/platform';
import type { FastifyReply } from 'fastify';
import { Requires } from '../access.js';
import { Browser } from '../browser.js';
import { SignIns } from '../sign-ins.js';
import { Oidc, OIDC_PATH } from './oidc.js';

const ATTEMPT_MS = 600_000;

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
  begin(@Res() reply: FastifyReply) {
    return this.redirect(reply, async () => {
      const { url, secrets } = await this.oidc.begin();
      this.browser.set(reply, 'warrant_attempt', secrets.join('.'), new Date(Date.now() + ATTEMPT_MS));
      return url.href;
    });
  }

  @Get('callback')
  finish(@Res() reply: FastifyReply) {
    return this.redirect(reply, async () => {
      const secrets = this.browser.read(reply.request, 'warrant_attempt')?.split('.');
      if (secrets?.length !== 3)
        throw new Problem(
          'unauthenticated',
          'This sign-in took too long, or began in another browser. Try again.',
        );
      this.browser.clear(reply, 'warrant_attempt');
      const caller = await this.oidc.finish(new URL(reply.request.url, 'http://gateway').search, secrets);
      const { secret, expires_at } = await this.signIns.open(caller);
      this.browser.set(reply, 'warrant_sign_in', secret, expires_at);
      return '/';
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
