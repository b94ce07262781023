import { inflateRawSync } from 'node:zlib';
import { runSql } from '@warrant/testing';

export const sqlIn = (warrant) => (text, values) => runSql(warrant.sandbox.env.DATABASE_URL, text, values);

export const tenantIdOf = async (client) => (await client.json('GET', '/api/me')).tenant_id;

/** Every row of every table as text, read behind Warrant's back: all of them, or one tenant's. */
export async function rowsIn(url, tenant_id) {
  const tables = await runSql(
    url,
    `select distinct table_name from information_schema.columns join pg_tables on tablename = table_name
     where table_schema = 'public' and table_name <> 'migrations' and ($1 or column_name = 'tenant_id')`,
    [!tenant_id],
  );
  const selects = tables.map(({ table_name }) => {
    const own = tenant_id ? `where tenant_id = '${tenant_id}'` : '';
    return `select '${table_name} ' || stored::text as row from ${table_name} as stored ${own}`;
  });
  return (await runSql(url, selects.join(' union all '))).map(({ row }) => row).sort();
}

/** All that the database holds for a tenant, with its blobs unpacked. */
export async function everythingOf(warrant, tenant_id) {
  const blobs = await sqlIn(warrant)('select deflated from blobs where tenant_id = $1', [tenant_id]);
  const rows = await rowsIn(warrant.sandbox.env.DATABASE_URL, tenant_id);
  return [...rows, ...blobs.map(({ deflated }) => inflateRawSync(deflated))].join('\n');
}
