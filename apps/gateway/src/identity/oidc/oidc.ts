import { randomUUID } from 'node:crypto';
import { Injectable } from '@nestjs/common';
import { Problem } from '@warrant/contracts';
import { audit, Database } from '@warrant/store';
import { Keys, type Caller } from '../keys.js';
import { IdentitySettings } from '../settings.js';
import { personOf, type Person } from './person.js';
import type { Provider } from './provider.js';
import type { OidcSettings } from './settings.js';

export const OIDC_PATH = '/api/sign-in/oidc';

export const isToken = (bearer: string): boolean => /^eyJ[\w-]*\.[\w-]*\.[\w-]*$/.test(bearer);

/** Turns the identity provider's word into a caller. Each person gets a row among the keys, and so an id that lasts. */
@Injectable()
export class Oidc {
  private discovered?: Promise<Provider>;

  constructor(
    private readonly database: Database,
    private readonly keys: Keys,
    private readonly identity: IdentitySettings,
  ) {}

  async begin() {
    return (await this.provider()).begin(this.callback.href);
  }

  async finish(query: string, secrets: string[]): Promise<Caller> {
    const claims = await (
      await this.provider()
    ).finish(Object.assign(this.callback, { search: query }), secrets);
    return this.admit(personOf(claims, this.settings));
  }

  async identify(token: string): Promise<Caller | undefined> {
    const audience = this.identity.oidc?.OIDC_AUDIENCE;
    if (!audience) return undefined;
    const { exp = 0, ...claims } = await (await this.provider()).verify(token, audience);
    return { ...(await this.admit(personOf(claims, this.settings))), expires_at: new Date(exp * 1000) };
  }

  /** Revoking a person voids what the provider has said so far. Whether they may come back is for the provider. */
  private async admit({ tenant_id, subject, name, role, vouched_at }: Person): Promise<Caller> {
    const key_id = await this.database.transaction(tenant_id, async (sql) => {
      const fresh = randomUUID();
      const [row] = await sql<{ key_id: string }>(
        `insert into api_keys as known (key_id, subject, name, role)
         select $1, $2, coalesce($3, 'unnamed'), $4 from tenants where erased_at is null
         on conflict (tenant_id, subject) do update
           set name = coalesce($3, known.name), role = $4,
             revoked_at = null, last_revoked_at = coalesce(known.revoked_at, known.last_revoked_at)
           where $5 > coalesce(known.revoked_at, known.last_revoked_at, '-infinity')
         returning key_id`,
        [fresh, subject, name, role, vouched_at],
      );
      if (row?.key_id === fresh)
        await audit(sql, 'key.created', null, { key_id: fresh, subject, name, role });
      return row?.key_id;
    });
    const holder = key_id && (await this.keys.holder(tenant_id, key_id));
    if (!holder)
      throw new Problem('unauthenticated', 'Your tenant is unknown, or your access to it was revoked.');
    return { ...holder, actor: { ...holder.actor, role } };
  }

  /** Found at first use, so that Warrant starts, and its keys work, while the provider is away. */
  private provider(): Promise<Provider> {
    const { settings } = this;
    this.discovered ??= import('./provider.js')
      .then(({ Provider }) => Provider.discover(settings))
      .catch((error: unknown) => {
        this.discovered = undefined;
        throw error;
      });
    return this.discovered;
  }

  private get callback(): URL {
    return new URL(`${OIDC_PATH}/callback`, this.settings.WARRANT_PUBLIC_URL);
  }

  private get settings(): OidcSettings {
    if (!this.identity.oidc) throw new Problem('not_found', 'No identity provider is set (OIDC_ISSUER).');
    return this.identity.oidc;
  }
}
