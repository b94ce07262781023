import {
  createParamDecorator,
  Injectable,
  SetMetadata,
  type CanActivate,
  type ExecutionContext,
} from '@nestjs/common';
import { Reflector } from '@nestjs/core';
import { may, Problem, type Permission } from '@warrant/contracts';
import { ACCESS } from '@warrant/platform';
import type { FastifyReply, FastifyRequest } from 'fastify';
import { Browser } from './browser.js';
import { Callers, type Credential } from './callers.js';
import { Keys, type Caller } from './keys.js';

type Access = Permission | 'operator' | 'anyone';
type Identified = FastifyRequest & { caller?: Caller };

export const Requires = (access: Access) => SetMetadata(ACCESS, access);

/** The caller, whose tenant comes from the credential alone. */
export const Who = createParamDecorator(
  (_, context) => context.switchToHttp().getRequest<Identified>().caller,
);

export const bearerOf = ({ headers }: FastifyRequest): string | undefined =>
  /^Bearer +(\S.*)$/i.exec(headers.authorization ?? '')?.[1];

/** A route that declares no access is closed to everyone. */
@Injectable()
export class AccessGuard implements CanActivate {
  constructor(
    private readonly reflector: Reflector,
    private readonly keys: Keys,
    private readonly callers: Callers,
    private readonly browser: Browser,
  ) {}

  async canActivate(context: ExecutionContext): Promise<boolean> {
    const access = this.reflector.getAllAndOverride<Access | undefined>(ACCESS, [
      context.getHandler(),
      context.getClass(),
    ]);
    if (access === 'anyone') return true;
    if (!access)
      throw new Error(`${context.getClass().name}.${context.getHandler().name} declares no access`);

    const request = context.switchToHttp().getRequest<Identified>();
    const credential = this.credentialOf(request);
    const caller = await this.callers.identify(credential);
    if (!caller) {
      if (credential.kind === 'cookie')
        throw new Problem('unauthenticated', 'This sign-in has ended. Sign in again.');
      if (access === 'operator' && (await this.keys.isOperator(credential.secret))) return true;
      throw await this.keys.refusal(credential.secret);
    }

    await this.callers.countRequest(caller);
    if (access === 'operator') throw new Problem('forbidden', "This takes the operator's key.");
    if (!may(caller.actor.role, access))
      throw new Problem('forbidden', `The role ${caller.actor.role} may not do this.`);
    request.caller = caller;
    this.callers.cutOffWhenEnded(credential, context.switchToHttp().getResponse<FastifyReply>().raw);
    return true;
  }

  private credentialOf(request: FastifyRequest): Credential {
    const bearer = bearerOf(request);
    if (bearer) return { kind: 'bearer', secret: bearer };
    const cookie = this.browser.signInOf(request);
    if (cookie) return { kind: 'cookie', secret: cookie };
    throw new Problem('unauthenticated', 'Send your key as "Authorization: Bearer <key>".');
  }
}
