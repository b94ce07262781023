import { randomBytes, randomUUID } from 'node:crypto';
import { Injectable } from '@nestjs/common';
import { Bus } from '@warrant/bus';
import { Problem, type Actor, type CreateKey, type CreateTenant } from '@warrant/contracts';
import { Config } from '@warrant/platform';
import { audit, Database, isUuid, sha256, type Sql } from '@warrant/store';
import { LRUCache } from 'lru-cache';

export interface Caller {
  tenant_id: string;
  actor: Actor;
  requests_per_minute: number;
}

/** Keys are 256 random bits, so a fast hash is enough to make a stolen table useless. */
const newKey = (prefix: string) => `${prefix}_${randomBytes(32).toString('base64url')}`;

@Injectable()
export class Keys {
  /** Brief, so that a revocation whose notice was lost still takes hold within seconds. */
  private readonly callers = new LRUCache<string, Caller>({ max: 10_000, ttl: 5_000 });

  constructor(
    private readonly database: Database,
    private readonly bus: Bus,
    private readonly config: Config,
  ) {
    bus.listen('key_revoked', 'all', () => this.callers.clear());
  }

  async identify(key: string): Promise<Caller | undefined> {
    const hash = sha256(key);
    const cached = this.callers.get(hash);
    if (cached) return cached;

    const [ids] = await this.database.query<{ tenant_id: string; key_id: string }>(
      null,
      'select * from find_key($1)',
      [hash],
    );
    if (!ids) return undefined;
    const [row] = await this.database.query<Actor & { requests_per_minute: number }>(
      ids.tenant_id,
      'select key_id, api_keys.name, role, requests_per_minute from api_keys join tenants using (tenant_id) where key_id = $1',
      [ids.key_id],
    );
    if (!row) return undefined;
    const { requests_per_minute, ...actor } = row;
    const caller = { tenant_id: ids.tenant_id, actor, requests_per_minute };
    this.callers.set(hash, caller);
    return caller;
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

  /** Makes the operator's key if there is none. Only the process that made it ever sees it. */
  async makeOperatorKey(): Promise<string | undefined> {
    if (this.config.values.WARRANT_ADMIN_KEY) return undefined;
    const key = newKey('wro');
    const made = await this.database.query(
      null,
      `insert into installation values ('operator_key', $1) on conflict do nothing returning name`,
      [sha256(key)],
    );
    return made.length > 0 ? key : undefined;
  }

  async createTenant({
    name,
    limits,
  }: {
    name: string;
    limits: Required<NonNullable<CreateTenant['limits']>>;
  }) {
    const tenant_id = randomUUID();
    const [, { api_key }] = await this.database.batch(tenant_id, (sql) => [
      sql('insert into tenants (name, requests_per_minute, concurrent_sessions) values ($1, $2, $3)', [
        name,
        limits.requests_per_minute,
        limits.concurrent_sessions,
      ]),
      insertKey(sql, null, { name: 'admin', role: 'admin' }),
    ]);
    return { tenant_id, api_key };
  }

  async create(tenant_id: string, by: Actor | null, request: CreateKey) {
    const [key] = await this.database.batch(tenant_id, (sql) => [insertKey(sql, by, request)]);
    return key;
  }

  async revoke({ tenant_id, actor }: Caller, key_id: string): Promise<void> {
    await this.database.transaction(tenant_id, async (sql) => {
      const live = await sql<Actor>(
        `select key_id, role from api_keys where revoked_at is null and (role = 'admin' or key_id = $1)
         order by key_id for update`,
        [isUuid(key_id) ? key_id : null],
      );
      const key = live.find((candidate) => candidate.key_id === key_id);
      if (!key) throw new Problem('not_found', 'There is no such key.');
      if (key.role === 'admin' && live.length === 1) {
        throw new Problem('conflict', 'This is the last admin key. Make another before you revoke it.');
      }
      await sql('update api_keys set revoked_at = now() where key_id = $1', [key_id]);
      await audit(sql, 'key.revoked', actor, { key_id });
    });
    this.callers.clear();
    for (const audience of ['all', key_id]) this.bus.notify('key_revoked', audience, { key_id });
  }
}

async function insertKey(sql: Sql, by: Actor | null, { name, role }: CreateKey) {
  const [key_id, api_key] = [randomUUID(), newKey('wrk')];
  await Promise.all([
    sql('insert into api_keys (key_id, hash, name, role) values ($1, $2, $3, $4)', [
      key_id,
      sha256(api_key),
      name,
      role,
    ]),
    audit(sql, 'key.created', by, { key_id, name, role }),
  ]);
  return { key_id, api_key };
}
