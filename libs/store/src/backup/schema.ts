import type { Sql } from '../database.js';

/** The one table that is no tenant's. */
export const INSTALLATION = 'installation';

export const columnsOf = (sql: Sql, table: string) =>
  sql<{ name: string; type: string }>(
    `select quote_ident(attname) as name, format_type(atttypid, atttypmod) as type from pg_attribute
     where attrelid = $1::regclass and attnum > 0 and not attisdropped and attgenerated = '' order by attnum`,
    [table],
  );

export async function migrationsOf(sql: Sql): Promise<string[]> {
  return (await sql<{ name: string }>('select name from migrations order by timestamp')).map(
    ({ name }) => name,
  );
}

export const actFor = (sql: Sql, tenant_id: unknown) =>
  sql(`select set_config('warrant.tenant', $1, true)`, [tenant_id]);
