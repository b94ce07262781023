import { randomUUID } from 'node:crypto';
import fs from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createSandbox, runSql, sharedServers } from '@warrant/testing';

export function inFolder() {
  const directory = fs.mkdtempSync(join(tmpdir(), 'warrant-store-'));
  return { location: { directory }, drop: () => fs.rmSync(directory, { recursive: true }) };
}

export async function asSuperuser() {
  const { env, drop } = await createSandbox();
  return { location: { url: env.DATABASE_URL, poolSize: 4 }, drop };
}

/** An empty database, reached as a new role that owns it. */
export async function asOwner(attributes) {
  const [{ env, drop }, server] = [await createSandbox(), sharedServers().TEST_DATABASE_URL];
  const [username, password] = [`${env.WARRANT_NAMESPACE}_owner`, randomUUID()];
  await runSql(server, `create role ${username} login password '${password}' ${attributes}`);
  await runSql(server, `alter database ${env.WARRANT_NAMESPACE} owner to ${username}`);
  return {
    location: { url: Object.assign(new URL(env.DATABASE_URL), { username, password }).href, poolSize: 4 },
    drop: () => drop().then(() => runSql(server, `drop role ${username}`)),
  };
}

/** Every table that has a tenant_id, with the columns that an insert must fill. In the order in which they were made. */
export const tenantTables = (database) =>
  database.query(
    null,
    `select relname as name,
       (select coalesce(json_object_agg(attname, typname), '{}') from pg_attribute join pg_type on pg_type.oid = atttypid
        where attrelid = pg_class.oid and attnum > 0 and attnotnull and not atthasdef and attidentity = '') as columns
     from pg_class
     where relkind in ('r', 'p') and exists (select from pg_attribute where attrelid = pg_class.oid and attname = 'tenant_id')
     order by oid`,
  );

/** Every id is the tenant's own, so that rows which refer to one another agree. */
function sample(type, tenant_id) {
  if (type === 'uuid') return tenant_id;
  if (/^(int|float|numeric|bool)/.test(type)) return '1';
  if (/^(_|json)/.test(type)) return '{}';
  return type.startsWith('timestamp') ? 'now' : randomUUID();
}

export function insertRow(database, actingTenant, { name, columns }, tenant_id) {
  const values = [tenant_id, ...Object.values(columns).map((type) => sample(type, tenant_id))];
  const places = values.map((_, index) => `$${index + 1}`);
  const text = `insert into ${name} (${['tenant_id', ...Object.keys(columns)]}) values (${places})`;
  return database.query(actingTenant, text, values);
}
