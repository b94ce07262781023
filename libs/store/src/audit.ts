import type { AuditAction, AuditEntry, Actor } from '@warrant/contracts';
import type { Sql } from './database.js';

/** Goes last in the transaction of what it records, since it holds the tenant's chain until the commit. */
export function audit(
  sql: Sql,
  action: AuditAction,
  actor: Actor | null,
  facts: Record<string, unknown> = {},
): Promise<unknown> {
  const entry: AuditEntry = { at: new Date().toISOString(), action, actor, ...facts };
  return sql('insert into audit (entry) values ($1)', [JSON.stringify(entry)]);
}
