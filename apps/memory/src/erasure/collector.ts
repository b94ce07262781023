import { setTimeout as sleep } from 'node:timers/promises';
import { Injectable } from '@nestjs/common';
import { Log } from '@warrant/platform';
import { collectBlobs, Database, type Sql } from '@warrant/store';

/** Well within the time that a request on the bus may take. */
const PATIENCE_MS = 8_000;

/** Goes in the transaction of an erasure, so that housekeeping finishes what a crash cuts short. */
export const tidySoon = (sql: Sql) =>
  sql(`update tenants set tidy_at = least(tidy_at, now() + interval '1 min')`);

/** Clears away a tenant's unused content. Erasures that come during one pass share the next. */
@Injectable()
export class Collector {
  private readonly latest = new Map<string, { pass: Promise<void>; started: boolean }>();

  constructor(
    private readonly database: Database,
    private readonly log: Log,
  ) {}

  /** Resolves after a pass that began after this call. */
  collect(tenant_id: string): Promise<void> {
    const before = this.latest.get(tenant_id);
    if (before && !before.started) return before.pass;
    const next = {
      started: false,
      pass: Promise.allSettled([before?.pass])
        .then(async () => {
          next.started = true;
          await this.database.query(tenant_id, 'select empty_erased_tenant()');
          await collectBlobs(this.database, tenant_id);
        })
        .finally(() => {
          if (this.latest.get(tenant_id) === next) this.latest.delete(tenant_id);
        }),
    };
    this.latest.set(tenant_id, next);
    return next.pass;
  }

  /** For someone who waits for an answer: a long pass goes on without them. */
  async collectBriefly(tenant_id: string): Promise<void> {
    const pass = this.collect(tenant_id).catch((error: unknown) => {
      this.log.failure('Erased content is not yet cleared away', error, { tenant_id });
    });
    await Promise.race([pass, sleep(PATIENCE_MS, undefined, { ref: false })]);
  }
}
