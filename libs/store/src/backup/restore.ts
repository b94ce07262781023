import type { Readable } from 'node:stream';
import { Problem } from '@warrant/contracts';
import type { Database, Sql } from '../database.js';
import { tenantTables } from '../tenant-tables.js';
import { readArchive, type Frame } from './archive.js';
import { actFor, columnsOf, INSTALLATION, migrationsOf } from './schema.js';

export interface BackupSummary {
  made_at: string;
  tenants: number;
  sessions: number;
  documents: number;
}

/** Reads a backup to its end, which proves it whole, and says what is in it. */
export async function inspectBackup(file: Readable): Promise<BackupSummary> {
  const summary = { made_at: '', tenants: 0, sessions: 0, documents: 0 };
  for await (const frame of readArchive(file)) {
    if ('made_at' in frame) summary.made_at = frame.made_at;
    for (const table of ['tenants', 'sessions', 'documents'] as const)
      if ('table' in frame && frame.table === table) summary[table] += frame.rows.length;
  }
  return summary;
}

/** All of it or none, and only into a database that has no tenant. */
export function restore(database: Database, file: Readable): Promise<void> {
  return database.asOwner('read committed', async (sql) => {
    // Once before the lock, so that a Warrant at work is not held up for a refusal.
    await requireEmpty(sql);
    await sql('lock table tenants');
    await requireEmpty(sql);
    const tables = [INSTALLATION, ...(await tenantTables(sql)).map(({ name }) => name)];
    // Rows go back as they were: the audit chain is not linked anew, nor are quotas applied to the past.
    for (const table of tables) await sql(`alter table ${table} disable trigger user`);
    await sql(`delete from ${INSTALLATION}`);

    for await (const frame of readArchive(file)) {
      if ('migrations' in frame && frame.migrations.join() !== (await migrationsOf(sql)).join())
        throw otherRelease();
      if (!('table' in frame)) continue;
      if (!tables.includes(frame.table)) throw otherRelease();
      await insert(sql, frame);
    }
    for (const table of tables) await sql(`alter table ${table} enable trigger user`);
    await sql(`analyze ${tables.join()}`);
  });
}

async function requireEmpty(sql: Sql): Promise<void> {
  if ((await sql('select from list_tenants(true) limit 1')).length === 0) return;
  throw new Problem(
    'conflict',
    'This database already has tenants, and nothing in it was changed. Restore into a new database, or a new WARRANT_DATA_DIR.',
  );
}

/** Names come from the catalogue and never from the file, whose values are only ever parameters. */
async function insert(sql: Sql, { table, columns, rows }: Extract<Frame, { table: string }>): Promise<void> {
  const known = await columnsOf(sql, table);
  if (known.map(({ name }) => name).join() !== columns.join()) throw otherRelease();
  if (table !== INSTALLATION) await actFor(sql, rows[0]?.[columns.indexOf('tenant_id')]);
  await sql(
    `insert into ${table} (${known.map(({ name }) => name).join()})
     select ${known.map(({ type }, index) => `(cells ->> ${index})::${type}`).join()}
     from jsonb_array_elements($1) as cells`,
    [JSON.stringify(rows)],
  );
}

const otherRelease = () =>
  new Problem(
    'unreadable_file',
    'This backup was made by another release of Warrant. Restore it with that release, and then upgrade.',
  );
