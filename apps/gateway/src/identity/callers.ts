import type { ServerResponse } from 'node:http';
import { Injectable } from '@nestjs/common';
import { Bus } from '@warrant/bus';
import { Problem } from '@warrant/contracts';
import { Repeating } from '@warrant/platform';
import { sha256, Volatile } from '@warrant/store';
import { LRUCache } from 'lru-cache';
import { Keys, type Caller } from './keys.js';
import { isToken, Oidc } from './oidc/oidc.js';
import { SignIns } from './sign-ins.js';

export interface Credential {
  kind: 'bearer' | 'cookie';
  secret: string;
}

/** Brief, so that a revocation whose notice was lost still takes hold within seconds. */
const TRUSTED_MS = 5_000;
const RECHECK_EVERY_MS = 1_000;

/** Who is behind a credential, for as long as it holds. */
@Injectable()
export class Callers {
  private known = newCache();
  private readonly open = new Map<ServerResponse, Credential>();

  constructor(
    private readonly keys: Keys,
    private readonly signIns: SignIns,
    private readonly oidc: Oidc,
    private readonly volatile: Volatile,
    private readonly bus: Bus,
    repeating: Repeating,
  ) {
    bus.listen('key_revoked', 'all', () => this.forget());
    repeating.every('Checking open streams', RECHECK_EVERY_MS, () => this.cutOffEnded());
  }

  async identify({ kind, secret }: Credential): Promise<Caller | undefined> {
    // Held across the wait, so that an answer from before a revocation lands in the cache that was dropped.
    const [known, name] = [this.known, sha256(kind + secret)];
    let caller = known.get(name);
    if (!caller) {
      caller = await (kind === 'cookie' ? this.signIns : isToken(secret) ? this.oidc : this.keys).identify(
        secret,
      );
      known.set(name, caller);
    }
    return caller?.expires_at && caller.expires_at <= new Date() ? undefined : caller;
  }

  /** Throws `rate_limited` when the caller's tenant is past its rate. */
  async countRequest(caller: Caller): Promise<void> {
    const retry_after_s = await this.volatile.countRequest(caller.tenant_id, caller.requests_per_minute);
    if (retry_after_s > 0) {
      const detail = `This tenant is past its ${caller.requests_per_minute} requests a minute.`;
      throw new Problem('rate_limited', detail, { facts: { retry_after_s } });
    }
  }

  /** No stream or download outlives the credential that opened it. */
  cutOffWhenEnded(credential: Credential, response: ServerResponse): void {
    if (response.destroyed) return;
    this.open.set(response, credential);
    response.once('close', () => this.open.delete(response));
  }

  /** Tells every replica that some credential has ended, or that a tenant's limits have changed. */
  changed(): void {
    this.forget();
    this.bus.notify('key_revoked', 'all', {});
  }

  private forget(): void {
    this.known = newCache();
    void this.cutOffEnded();
  }

  /** A credential that cannot be checked counts as ended. The client comes back, and misses nothing. */
  private async cutOffEnded(): Promise<void> {
    for (const [response, credential] of [...this.open].filter(([{ headersSent }]) => headersSent)) {
      if (!(await this.identify(credential).catch(() => undefined))) cutOff(response);
    }
  }
}

/** An event stream ends in good order if its reader lets it. A download must not look whole. */
function cutOff(response: ServerResponse): void {
  const isEvents = String(response.getHeader('content-type')).startsWith('text/event-stream');
  if (isEvents && !response.writableEnded) response.on('error', () => undefined).end();
  else response.destroy();
}

const newCache = () => new LRUCache<string, Caller>({ max: 10_000, ttl: TRUSTED_MS });
