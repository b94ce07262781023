import { Body, Controller, Delete, Get, HttpCode, Post, Req, Res } from '@nestjs/common';
import { parseInput, permissionsOf, Problem, SignIn, type Me, type SignInMethods } from '@warrant/contracts';
import { Database } from '@warrant/store';
import type { FastifyReply, FastifyRequest } from 'fastify';
import { Requires, Who } from './access.js';
import { Browser } from './browser.js';
import { Callers } from './callers.js';
import { Keys, type Caller } from './keys.js';
import { OIDC_PATH } from './oidc/oidc.js';
import { IdentitySettings } from './settings.js';
import { SignIns } from './sign-ins.js';

@Controller('api')
export class SignInController {
  constructor(
    private readonly keys: Keys,
    private readonly signIns: SignIns,
    private readonly callers: Callers,
    private readonly browser: Browser,
    private readonly database: Database,
    private readonly settings: IdentitySettings,
  ) {}

  @Get('sign-in')
  @Requires('anyone')
  methods(): SignInMethods {
    const name = this.settings.oidc?.OIDC_NAME;
    return { methods: name ? [{ id: 'oidc', name, url: OIDC_PATH }, { id: 'key' }] : [{ id: 'key' }] };
  }

  @Post('sign-in')
  @Requires('anyone')
  @HttpCode(200)
  async signIn(@Body() body: unknown, @Res({ passthrough: true }) reply: FastifyReply): Promise<Me> {
    this.browser.refuseCrossSite(reply.request);
    const caller = await this.callerWith(parseInput(SignIn, body));
    await this.callers.countRequest(caller);
    const { secret, expires_at } = await this.signIns.open(caller);
    this.browser.set(reply, 'warrant_sign_in', secret, expires_at);
    return this.me({ ...caller, expires_at });
  }

  @Delete('sign-in')
  @Requires('anyone')
  @HttpCode(204)
  async signOut(@Req() request: FastifyRequest, @Res({ passthrough: true }) reply: FastifyReply) {
    const secret = this.browser.signInOf(request);
    if (!secret) return;
    if (await this.signIns.end(secret)) this.callers.changed();
    this.browser.clear(reply, 'warrant_sign_in');
  }

  @Get('me')
  @Requires('read')
  async me(@Who() { tenant_id, actor, expires_at }: Caller): Promise<Me> {
    const [tenant] = await this.database.query<{ name: string }>(tenant_id, 'select name from tenants');
    return {
      ...actor,
      tenant_id,
      tenant_name: tenant?.name ?? '',
      permissions: permissionsOf(actor.role),
      expires_at: expires_at?.toISOString() ?? null,
    };
  }

  private async callerWith(proof: SignIn): Promise<Caller> {
    const caller = await ('key' in proof ? this.keys.identify(proof.key) : this.signIns.redeem(proof.ticket));
    if (caller) return caller;
    if ('key' in proof) throw await this.keys.refusal(proof.key);
    throw new Problem('unauthenticated', 'This link has been used or has expired. Sign in with your key.');
  }
}
