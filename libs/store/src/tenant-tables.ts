import type { Sql } from './database.js';

const OF_SESSIONS = 'session_id in (select session_id from sessions where tenant_id = $1)';
const OF_DOCUMENTS = 'document_id in (select document_id from documents where tenant_id = $1)';

/** Large tables with no index on the tenant are reached through their parents. Any other is read as it is. */
const SHORTCUTS: Record<string, string> = {
  session_commits: OF_SESSIONS,
  session_snapshots: OF_SESSIONS,
  session_sources: OF_SESSIONS,
  records: OF_DOCUMENTS,
  passages: OF_DOCUMENTS,
};

export interface TenantTable {
  name: string;
  /** The rows of the tenant in `$1`, to follow `from`. */
  rows: string;
}

/** Every table that holds tenants' rows, each after those that it refers to. */
export async function tenantTables(sql: Sql): Promise<TenantTable[]> {
  const tables = await sql<{ name: string }>(
    `with recursive depths (name, depth) as (
       select name::oid, 0 from tenant_tables
       union select conrelid, depth + 1 from depths join pg_constraint on confrelid = name and conrelid <> name)
     select name::regclass::text from depths join tenant_tables using (name) group by name order by max(depth), 1`,
  );
  return tables.map(({ name }) => ({
    name,
    rows: `${name} as stored where tenant_id = $1 and ${SHORTCUTS[name] ?? 'true'}`,
  }));
}
