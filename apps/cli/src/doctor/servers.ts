import fs from 'node:fs';
import { dirname } from 'node:path';
import { openBus } from '@warrant/bus';
import { surveyHealth, type Config } from '@warrant/platform';
import { isDirectoryLocked, openVolatile } from '@warrant/store';
import pg from 'pg';
import { examine, fail, note, ok, type Finding, type Verdict } from './finding.js';

const OLDEST_POSTGRES = 15;

export function examineServers({ values, dataDirectory, embedded }: Config): Promise<Finding[]>[] {
  if (embedded)
    return [
      examine(
        'Data',
        () => directory(dataDirectory),
        'Set WARRANT_DATA_DIR to a folder that you may write to.',
      ),
    ];
  const { DATABASE_URL = '', NATS_URL, REDIS_URL, WARRANT_NAMESPACE: namespace } = values;
  const check = (variable: string) => `Check that it runs, and the address and password in ${variable}.`;
  return [
    examine('Postgres', () => postgres(DATABASE_URL, values.WARRANT_DATABASE_POOL), check('DATABASE_URL')),
    examine('NATS', () => nats(NATS_URL, namespace), check('NATS_URL')),
    examine('Redis', () => redis(REDIS_URL, namespace), check('REDIS_URL')),
  ];
}

function directory(path: string): Verdict {
  let nearest = path;
  while (!fs.existsSync(nearest)) nearest = dirname(nearest);
  fs.accessSync(`${nearest}/`, fs.constants.W_OK);
  if (nearest !== path) return ok(`The embedded database will be made in ${path}.`);
  return ok(
    `The embedded database is in ${path}${isDirectoryLocked(path) ? ', and a process is using it' : ''}.`,
  );
}

interface Facts {
  version: number;
  migrated: boolean;
  may_create: boolean;
  has_vector: boolean;
  free: number;
}

/** It only reads: opening the database as a service does would migrate it. */
async function postgres(url: string, poolSize: number): Promise<Verdict[]> {
  const client = new pg.Client({ connectionString: url, connectionTimeoutMillis: 10_000 });
  await client.connect();
  const { rows } = await client
    .query<Facts>(
      `select current_setting('server_version_num')::int / 10000 as version,
         to_regclass('session_events') is not null as migrated,
         coalesce(has_schema_privilege(current_schema(), 'create'), false) as may_create,
         exists (select from pg_available_extensions where name = 'vector') as has_vector,
         current_setting('max_connections')::int - (select sum(numbackends)::int from pg_stat_database) as free`,
    )
    .finally(() => client.end());
  return rows.flatMap(({ version, migrated, may_create, has_vector, free }) =>
    [
      ok(
        `Version ${version}, ${migrated ? "with Warrant's tables" : 'with no tables yet; the first start makes them'}.`,
      ),
      version < OLDEST_POSTGRES && fail(`Warrant needs version ${OLDEST_POSTGRES} or later.`),
      !may_create && fail("The user in DATABASE_URL may not create tables. Make it the database's owner."),
      !has_vector &&
        note('pgvector is not installed, so a search by meaning would be slower in a large library.'),
      free < poolSize * 2 &&
        note(
          `Only ${free} connections are free, and each process may open ${poolSize}. Raise max_connections.`,
        ),
    ].filter((verdict) => verdict !== false),
  );
}

async function nats(url: string | undefined, namespace: string): Promise<Verdict[]> {
  const bus = await openBus(url, namespace);
  try {
    await bus.check();
    const { services } = await surveyHealth((service) => bus.request(`health.${service}`, {}));
    const troubles = services
      .filter(({ status }) => status !== 'ready')
      .map(({ service, failing }) =>
        failing.length > 0
          ? fail(`${service} cannot use ${failing.join(' or ')}. Check its own settings and network.`)
          : fail(`${service} does not answer. Start it, with the same NATS_URL and WARRANT_NAMESPACE.`),
      );
    if (troubles.length === 0) return [ok('JetStream is on, and all six services are ready.')];
    const noneRuns = services.every(({ status }) => status === 'unreachable');
    return [ok('JetStream is on.'), ...(noneRuns ? [note('No service is running on it yet.')] : troubles)];
  } finally {
    await bus.close();
  }
}

async function redis(url: string | undefined, namespace: string): Promise<Verdict> {
  const volatile = await openVolatile(url, namespace);
  await volatile.check().finally(() => volatile.close());
  return ok('It answers.');
}
