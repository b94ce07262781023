import type { Database } from './database.js';

/** Throws `quota_exceeded` unless the tenant has room for this much more. The database checks new sessions and documents by itself. */
export async function requireQuota(
  database: Database,
  tenant_id: string,
  quota: 'tokens_per_month' | 'storage_bytes',
  more: number,
): Promise<void> {
  await database.read(tenant_id, 'select require_quota($1, $2)', [quota, more]);
}
