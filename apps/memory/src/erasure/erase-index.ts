import type { Queues } from '@warrant/contracts';
import type { Database, Sql } from '@warrant/store';

const PURGE_ROWS = 2_000;

// Without this lock, one for each tenant, the purge of a failed document could take rows that its second reading has found stored.
const LOCK_KEY = `hashtextextended('library ' || current_setting('warrant.tenant'), 0)`;
const holdOffWriters = (sql: Sql) => sql(`select pg_advisory_xact_lock(${LOCK_KEY})`);

/** The first statement of any transaction that starts or adds to an index. */
export const holdOffErasure = (sql: Sql) => sql(`select pg_advisory_xact_lock_shared(${LOCK_KEY})`);

/** A failed document that has been sent again is being read, and its new index must stay. */
const purgeOf = (table: string) => `
  with gone as (
    delete from ${table} where ctid = any (array(select ctid from ${table} where document_id = $1 limit ${PURGE_ROWS}))
      and not exists (select from documents where document_id = $1 and status in ('processing', 'ready'))
    returning 1)
  select from gone limit 1`;

/** Erases what was read from a failed or deleted document, in short transactions. */
export async function eraseIndex(
  database: Database,
  { tenant_id, document_id }: Queues['documents'],
): Promise<void> {
  for (const purge of ['postings', 'passages', 'records'].map(purgeOf)) {
    let gone: unknown[];
    do [, gone] = await database.batch(tenant_id, (sql) => [holdOffWriters(sql), sql(purge, [document_id])]);
    while (gone.length > 0);
  }
}
