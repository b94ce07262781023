import type { Hash, Queues } from '@warrant/contracts';
import type { Database, Sql } from '@warrant/store';

const PURGE_ROWS = 2_000;

// Documents with the same content share blobs. Without this lock, one for each tenant, an erasure could
// find a blob unused just as another transaction, which found it stored, starts to use it.
const LOCK_KEY = `hashtextextended('library ' || current_setting('warrant.tenant'), 0)`;
const holdOffWriters = (sql: Sql) => sql(`select pg_advisory_xact_lock(${LOCK_KEY})`);

/** The first statement of any transaction that starts to use a blob or an index. */
export const holdOffErasure = (sql: Sql) => sql(`select pg_advisory_xact_lock_shared(${LOCK_KEY})`);

/** A failed document that has been sent again is being read, and its new index must stay. */
const deleteSome = (table: string) => `
  delete from ${table} where ctid = any (array(select ctid from ${table} where document_id = $1 limit ${PURGE_ROWS}))
    and not exists (select from documents where document_id = $1 and status in ('processing', 'ready'))`;

const PURGES = [
  `with gone as (${deleteSome('postings')} returning 1) select from gone limit 1`,
  `with gone as (${deleteSome('passages')} returning 1) select from gone limit 1`,
  `with gone as (${deleteSome('records')} returning snapshot), erased as (
     delete from blobs where hash = any (array(select snapshot from gone))
       and not exists (select from records where snapshot = hash and document_id <> $1)
       and not exists (select from session_sources where snapshot = hash))
   select from gone limit 1`,
];

/** Erases what was read from a failed or deleted document, in short transactions. */
export async function eraseIndex(
  database: Database,
  { tenant_id, document_id }: Queues['documents'],
): Promise<void> {
  for (const purge of PURGES) {
    let gone: unknown[];
    do [, gone] = await database.batch(tenant_id, (sql) => [holdOffWriters(sql), sql(purge, [document_id])]);
    while (gone.length > 0);
  }
}

/** Erases those of these file parts and tables that no document uses, a deleted one aside. */
export async function eraseFiles(database: Database, tenant_id: string, hashes: Hash[]): Promise<void> {
  await database.batch(tenant_id, (sql) => [
    holdOffWriters(sql),
    sql(
      `delete from blobs where hash = any (array(
         select unnest($1::text[]) except
         select unnest(parts || tables) from documents
         where status <> 'deleted' and (parts && $1::text[] or tables = any ($1::text[]))))`,
      [hashes],
    ),
  ]);
}
