import type { Hash } from '@warrant/contracts';
import { BLOB_LOCK } from './blobs.js';
import type { Database } from './database.js';
import { UNFINISHED } from './migrations/7-data.js';
import { HASH_PATTERN } from './pack.js';
import { tenantTables } from './tenant-tables.js';

/** Longer than any request takes to store a blob and then name it. */
const HOLD_LIFE = `interval '1 hour'`;
const BLOBS_AT_ONCE = 1_000;

/** The audit log names what was erased, and the index names no blob. A row of any other table keeps what it names. */
const KEEP_NOTHING = ['audit', 'blobs', 'passages', 'postings'];

const HOLD_OFF_WRITERS = `select clock_timestamp()::text as at from pg_advisory_xact_lock(${BLOB_LOCK})`;

const reachedFrom = (roots: string) => `
  with recursive reached (hash) as (
    select hash collate "C" from (${roots}) as root (hash)
    union select unnest(mentions) collate "C" from reached join blobs using (hash))`;

/**
 * Erases the blobs whose hash appears in none of the tenant's rows, and in no blob that is kept. It knows nothing of
 * what a row or a blob means, so a new one needs no registering. A blob that is stored but not yet named has a hold.
 */
export async function collectBlobs(database: Database, tenant_id: string): Promise<void> {
  const [tables, , [began]] = await database.batch(tenant_id, (sql) => [
    tenantTables(sql),
    sql(
      `delete from blob_holds where ctid = any (array(
         select ctid from blob_holds where held_at < now() - ${HOLD_LIFE}
           and not exists (select from sessions where session_id = holder and status in ${UNFINISHED})
         for update skip locked))`,
    ),
    sql<{ at: string }>(HOLD_OFF_WRITERS),
  ]);

  // One statement sees one moment, however rows move while it runs.
  const named = tables
    .filter(({ name }) => !KEEP_NOTHING.includes(name))
    .map(
      ({ rows }) =>
        `select (regexp_matches(stored::text collate "C", '${HASH_PATTERN}', 'g'))[1] from ${rows}`,
    );
  const unused = await database.query<{ hash: Hash }>(
    tenant_id,
    `${reachedFrom(named.join(' union all '))} select hash from blobs except select hash from reached`,
    [tenant_id],
  );

  // Whoever has begun to use one of them since then has left a hold, which is there for as long as this may go on.
  for (let from = 0; from < unused.length; from += BLOBS_AT_ONCE) {
    await database.batch(tenant_id, (sql) => [
      sql(HOLD_OFF_WRITERS),
      sql(
        `${reachedFrom('select unnest(hashes) from blob_holds where held_at >= $2')}
         delete from blobs where clock_timestamp() < $2 + ${HOLD_LIFE}
           and hash = any (array(select unnest($1::text[]) except select hash from reached))`,
        [unused.slice(from, from + BLOBS_AT_ONCE).map(({ hash }) => hash), began?.at],
      ),
    ]);
  }
}
