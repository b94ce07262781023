import { Injectable } from '@nestjs/common';
import { Bus, type MessageTo } from '@warrant/bus';
import { Problem, type Actor, type TenantErasure } from '@warrant/contracts';
import { audit, Database } from '@warrant/store';
import { Collector, tidySoon } from './collector.js';

/** Erases sessions and tenants. */
@Injectable()
export class Eraser {
  constructor(
    private readonly database: Database,
    private readonly bus: Bus,
    private readonly collector: Collector,
  ) {}

  async session({ tenant_id, session_id, by }: MessageTo<'sessions.erase'>): Promise<void> {
    await this.sessionRows(tenant_id, [session_id], by);
    await this.collector.collectBriefly(tenant_id);
  }

  /** Passes over any that has not ended. Their blobs are left to the collector. `by` is null for housekeeping. */
  async sessionRows(tenant_id: string, wanted: string[], by: Actor | null): Promise<void> {
    await this.database.transaction(tenant_id, async (sql) => {
      const rows = await sql<{ session_id: string }>('select erase_sessions($1) as session_id', [wanted]);
      await Promise.all([by && tidySoon(sql), ...rows.map((row) => audit(sql, 'session.erased', by, row))]);
    });
  }

  /** The first statement shuts the tenant: its keys stop working, and its sessions can take no further step. */
  async tenant({ tenant_id }: MessageTo<'tenants.erase'>): Promise<TenantErasure> {
    const [[shut], running, [last]] = await this.database.batch(tenant_id, (sql) => [
      sql<{ erased_at: Date }>(
        `update tenants set erased_at = coalesce(erased_at, now()), name = '', settings = '{}' returning erased_at`,
      ),
      sql<{ session_id: string }>(`select session_id from sessions where status = 'running'`),
      sql<{ seq: number; hash: string }>('select seq, hash from audit order by seq desc limit 1'),
      tidySoon(sql),
    ]);
    if (!shut) throw new Problem('not_found', 'There is no such tenant.');
    this.bus.notify('key_revoked', 'all', {});
    for (const session of running) this.bus.notify('session_ended', 'all', session);
    await this.collector.collectBriefly(tenant_id);
    return {
      tenant_id,
      erased_at: shut.erased_at.toISOString(),
      audit: last ? { entries: last.seq, head: last.hash } : null,
    };
  }
}
