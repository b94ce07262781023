import { Injectable, type OnApplicationBootstrap } from '@nestjs/common';
import { FinalStatus } from '@warrant/contracts';
import { Repeating } from '@warrant/platform';
import { Database, readSettings } from '@warrant/store';
import { Library } from '../library.js';
import { Collector } from './collector.js';
import { Eraser } from './eraser.js';

const AT_ONCE = 50;

/** Visits each tenant every six hours, and soon after an erasure: applies retention, and collects what crashes left. */
@Injectable()
export class Housekeeping implements OnApplicationBootstrap {
  constructor(
    private readonly database: Database,
    private readonly library: Library,
    private readonly eraser: Eraser,
    private readonly collector: Collector,
    private readonly repeating: Repeating,
  ) {}

  onApplicationBootstrap(): void {
    this.repeating.every('Housekeeping', 2_000, async () => {
      for (let tenant_id; (tenant_id = await this.claim());) await this.tidy(tenant_id);
    });
  }

  /** A claim lapses, so a visit that fails or is killed is made again. */
  private async claim(): Promise<string | undefined> {
    const [due] = await this.database.query<{ tenant_id: string }>(
      null,
      'select * from claim_untidy_tenant()',
    );
    return due?.tenant_id;
  }

  private async tidy(tenant_id: string): Promise<void> {
    const [claimed] = await this.database.query<{ until: string }>(
      tenant_id,
      'select tidy_at::text as until from tenants',
    );
    const { sessions, documents } = (await readSettings(this.database, tenant_id)).retention_days;
    if (sessions) await this.expireSessions(tenant_id, sessions);
    if (documents) await this.expireDocuments(tenant_id, documents);
    await this.collector.collect(tenant_id);
    await this.database.batch(tenant_id, (sql) => [
      // An erased tenant's row stays until nothing that was in flight can still write.
      sql(`delete from tenants where erased_at < now() - interval '1 hour'`),
      sql(`update tenants set tidy_at = now() + interval '6 hours' where tidy_at = $1`, [claimed?.until]),
    ]);
  }

  private async expireSessions(tenant_id: string, days: number): Promise<void> {
    const rows = await this.database.query<{ session_id: string }>(
      tenant_id,
      // A watch's last report is what its next run compares with.
      `select session_id from sessions where status = any ($2) and updated_at < now() - make_interval(days => $1)
       except (select distinct on (watch_id) session_id from watch_runs join sessions using (session_id)
               where report is not null order by watch_id, watch_runs.due_at desc)`,
      [days, FinalStatus.options],
    );
    for (let from = 0; from < rows.length; from += AT_ONCE) {
      const ids = rows.slice(from, from + AT_ONCE).map(({ session_id }) => session_id);
      await this.eraser.sessionRows(tenant_id, ids, null);
    }
  }

  private async expireDocuments(tenant_id: string, days: number): Promise<void> {
    const rows = await this.database.query<{ document_id: string }>(
      tenant_id,
      'select document_id from documents where not example and uploaded_at < now() - make_interval(days => $1)',
      [days],
    );
    for (const { document_id } of rows) await this.library.deleteRows({ tenant_id, document_id }, null);
  }
}
