import { randomBytes, randomUUID } from 'node:crypto';
import { Injectable } from '@nestjs/common';
import { Problem, type Actor, type CreateKey } from '@warrant/contracts';
import { Config } from '@warrant/platform';
import { audit, Database, isUuid, sha256, type Sql } from '@warrant/store';

export interface Caller {
  tenant_id: string;
  actor: Actor;
  requests_per_minute: number;
  /** When the credential stops working by itself. */
  expires_at?: Date;
}

/** The condition on `api_keys` for a key that works now. */
export const LIVE_KEY = 'revoked_at is null and (expires_at is null or expires_at > now())';

/** 256 random bits, so a fast hash is enough to make a stolen table useless. */
export const newSecret = (prefix: string) => `${prefix}_${randomBytes(32).toString('base64url')}`;

@Injectable()
export class Keys {
  constructor(
    private readonly database: Database,
    private readonly config: Config,
  ) {}

  async identify(key: string): Promise<Caller | undefined> {
    const [ids] = await this.database.query<{ tenant_id: string; key_id: string }>(
      null,
      'select * from find_key($1)',
      [sha256(key)],
    );
    return ids && this.holder(ids.tenant_id, ids.key_id);
  }

  /** Whoever holds a key, unless it has been revoked or has expired. */
  async holder(tenant_id: string, key_id: string): Promise<Caller | undefined> {
    const [row] = await this.database.query<Actor & { requests_per_minute: number; expires_at: Date | null }>(
      tenant_id,
      `select key_id, api_keys.name, role, requests_per_minute, expires_at
       from api_keys join tenants using (tenant_id) where key_id = $1 and ${LIVE_KEY} and erased_at is null`,
      [key_id],
    );
    if (!row) return undefined;
    const { requests_per_minute, expires_at, ...actor } = row;
    return { tenant_id, actor, requests_per_minute, expires_at: expires_at ?? undefined };
  }

  async isOperator(key: string): Promise<boolean> {
    const configured = this.config.values.WARRANT_ADMIN_KEY;
    if (configured) return sha256(configured) === sha256(key);
    const found = await this.database.query(
      null,
      `select from installation where name = 'operator_key' and value = $1`,
      [sha256(key)],
    );
    return found.length > 0;
  }

  /** Why a key that identifies no caller is turned away. */
  async refusal(key: string): Promise<Problem> {
    return (await this.isOperator(key))
      ? new Problem('forbidden', "The operator's key reads no tenant's data. Use a tenant's key.")
      : new Problem('unauthenticated', 'This key is unknown, expired or revoked.');
  }

  /** Makes the operator's key if there is none. Only the process that made it ever sees it. */
  async makeOperatorKey(): Promise<string | undefined> {
    if (this.config.values.WARRANT_ADMIN_KEY) return undefined;
    const key = newSecret('wro');
    const made = await this.database.query(
      null,
      `insert into installation values ('operator_key', $1) on conflict do nothing returning name`,
      [sha256(key)],
    );
    return made.length > 0 ? key : undefined;
  }

  async create(tenant_id: string, by: Actor | null, request: CreateKey) {
    const [key] = await this.database.batch(tenant_id, (sql) => [insertKey(sql, by, request)]);
    return key;
  }

  async revoke({ tenant_id, actor }: Caller, key_id: string): Promise<void> {
    await this.database.transaction(tenant_id, async (sql) => {
      // Only an admin key that never expires keeps a tenant from locking itself out.
      const keys = await sql<{ key_id: string; lasting: boolean }>(
        `select key_id, role = 'admin' and hash is not null and expires_at is null as lasting
         from api_keys where revoked_at is null and (role = 'admin' or key_id = $1) order by key_id for update`,
        [isUuid(key_id) ? key_id : null],
      );
      const key = keys.find((candidate) => candidate.key_id === key_id);
      if (!key) throw new Problem('not_found', 'There is no such key.');
      if (key.lasting && !keys.some((other) => other.lasting && other !== key)) {
        throw new Problem(
          'conflict',
          'This is the last admin key that does not expire. Make another before you revoke it.',
        );
      }
      await sql('update api_keys set revoked_at = now() where key_id = $1', [key_id]);
      await sql('delete from sign_ins where key_id = $1', [key_id]);
      await audit(sql, 'key.revoked', actor, { key_id });
    });
  }
}

export async function insertKey(sql: Sql, by: Actor | null, { name, role, expires_at }: CreateKey) {
  const [key_id, api_key] = [randomUUID(), newSecret('wrk')];
  await Promise.all([
    sql('insert into api_keys (key_id, hash, name, role, expires_at) values ($1, $2, $3, $4, $5)', [
      key_id,
      sha256(api_key),
      name,
      role,
      expires_at && new Date(expires_at),
    ]),
    audit(sql, 'key.created', by, { key_id, name, role, expires_at }),
  ]);
  return { key_id, api_key };
}
