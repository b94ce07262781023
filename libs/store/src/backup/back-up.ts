import type { Writable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import { Problem } from '@warrant/contracts';
import type { Database, Sql } from '../database.js';
import { tenantTables } from '../tenant-tables.js';
import { writeArchive, type Frame } from './archive.js';
import { actFor, columnsOf, INSTALLATION, migrationsOf } from './schema.js';

const rowsAtOnce = (table: string) => (table === 'blobs' ? 16 : 250);

/** Writes everything as it stood at one moment. The embedded database serves nobody else meanwhile. */
export function backUp(database: Database, destination: Writable): Promise<void> {
  return database.asOwner('repeatable read read only', async (sql) => {
    if ((await sql(`select where to_regclass('tenant_tables') is null`)).length > 0)
      throw new Problem('wrong_setting', 'This database holds no Warrant data.');
    await pipeline(writeArchive(frames(sql)), destination);
  });
}

async function* frames(sql: Sql): AsyncGenerator<Frame> {
  // Values go as text, which must read back the same under any other server's settings.
  await sql(`select set_config('datestyle', 'iso', true), set_config('extra_float_digits', '1', true)`);
  yield { made_at: new Date().toISOString(), migrations: await migrationsOf(sql) };

  let total_rows = 0;
  async function* dump(table: string, from: string, values: string[]): AsyncGenerator<Frame> {
    const columns = (await columnsOf(sql, table)).map(({ name }) => name);
    const cells = columns.map((name) => `${name}::text`).join();
    await sql(
      `declare dumped no scroll cursor for select json_build_array(${cells}) as cells from ${from}`,
      values,
    );
    for (;;) {
      const rows = await sql<{ cells: (string | null)[] }>(`fetch ${rowsAtOnce(table)} from dumped`);
      if (rows.length === 0) break;
      total_rows += rows.length;
      yield { table, columns, rows: rows.map((row) => row.cells) };
    }
    await sql('close dumped');
  }

  yield* dump(INSTALLATION, INSTALLATION, []);
  const tables = await tenantTables(sql);
  for (const { tenant_id } of await sql<{ tenant_id: string }>('select * from list_tenants(false)')) {
    await actFor(sql, tenant_id);
    for (const { name, rows } of tables) yield* dump(name, rows, [tenant_id]);
  }
  yield { total_rows };
}
