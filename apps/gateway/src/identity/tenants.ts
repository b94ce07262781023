import { randomUUID } from 'node:crypto';
import { Injectable } from '@nestjs/common';
import { Problem, type TenantLimits, type TenantUsage, type TenantView } from '@warrant/contracts';
import { audit, Database, isUuid } from '@warrant/store';
import { insertKey } from './keys.js';

const DEFAULT_LIMITS = { requests_per_minute: 6_000, concurrent_sessions: 100 };

interface TenantRow {
  name: string;
  requests_per_minute: number;
  concurrent_sessions: number;
  quotas: TenantLimits;
  created_at: Date;
}

/** Tenants as the operator knows them: a name and limits. */
@Injectable()
export class Tenants {
  constructor(private readonly database: Database) {}

  async create(name: string, limits: TenantLimits = {}) {
    const tenant_id = randomUUID();
    const { requests_per_minute, concurrent_sessions, ...quotas } = { ...DEFAULT_LIMITS, ...limits };
    const [, { api_key }] = await this.database.batch(tenant_id, (sql) => [
      sql(
        'insert into tenants (name, requests_per_minute, concurrent_sessions, quotas) values ($1, $2, $3, jsonb_strip_nulls($4))',
        [name, requests_per_minute, concurrent_sessions, quotas],
      ),
      insertKey(sql, null, { name: 'admin', role: 'admin' }),
    ]);
    return { tenant_id, api_key };
  }

  async list(): Promise<TenantView[]> {
    const views = [];
    for (const { tenant_id } of await this.database.query<{ tenant_id: string }>(
      null,
      'select * from list_tenants(false)',
    ))
      views.push(await this.find(tenant_id));
    return views.filter((view) => view !== undefined);
  }

  async get(tenant_id: string): Promise<TenantView> {
    const view = await this.find(tenant_id);
    if (!view) throw new Problem('not_found', 'There is no such tenant.');
    return view;
  }

  async changeLimits(tenant_id: string, limits: TenantLimits): Promise<void> {
    const { requests_per_minute, concurrent_sessions, ...quotas } = limits;
    await this.database.batch(tenant_id, (sql) => [
      sql(
        `update tenants set requests_per_minute = coalesce($1, requests_per_minute),
           concurrent_sessions = coalesce($2, concurrent_sessions), quotas = jsonb_strip_nulls(quotas || $3)`,
        [requests_per_minute, concurrent_sessions, quotas],
      ),
      audit(sql, 'limits.changed', null, { limits }),
    ]);
  }

  async usage(tenant_id: string): Promise<TenantUsage> {
    const { limits } = await this.get(tenant_id);
    const quota = async (name: 'sessions_per_month' | 'tokens_per_month' | 'storage_bytes') => {
      const [row] = await this.database.query<{ used: string }>(tenant_id, 'select quota_used($1) as used', [
        name,
      ]);
      return { used: Number(row?.used), limit: limits[name] };
    };
    const now = new Date();
    const month = (ahead: number) =>
      new Date(Date.UTC(now.getUTCFullYear(), now.getUTCMonth() + ahead)).toISOString();
    return {
      period: { from: month(0), until: month(1) },
      quotas: {
        sessions: await quota('sessions_per_month'),
        tokens: await quota('tokens_per_month'),
        storage_bytes: await quota('storage_bytes'),
      },
      requests_per_minute: limits.requests_per_minute,
      concurrent_sessions: limits.concurrent_sessions,
    };
  }

  private async find(tenant_id: string): Promise<TenantView | undefined> {
    const [row] = isUuid(tenant_id)
      ? await this.database.query<TenantRow>(tenant_id, 'select * from tenants where erased_at is null')
      : [];
    if (!row) return undefined;
    const { name, requests_per_minute, concurrent_sessions, quotas, created_at } = row;
    const { sessions_per_month = null, tokens_per_month = null, storage_bytes = null } = quotas;
    const limits = {
      requests_per_minute,
      concurrent_sessions,
      sessions_per_month,
      tokens_per_month,
      storage_bytes,
    };
    return { tenant_id: tenant_id.toLowerCase(), name, limits, created_at: created_at.toISOString() };
  }
}
