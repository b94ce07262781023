import { Problem } from '@warrant/contracts';
import type pg from 'pg';
import { Database } from './database.js';
import { startEmbedded } from './embedded/start.js';

export type DatabaseLocation = { url: string; poolSize: number } | { directory: string };

/** Connects, migrates, and takes the role that row-level security binds. A backup leaves the database as it is. */
export async function openDatabase(location: DatabaseLocation, { migrate = true } = {}): Promise<Database> {
  const open = migrate ? openMigrated : openAsItIs;
  if ('directory' in location) {
    const { connection, stop } = startEmbedded(location.directory);
    return open(connection, stop).catch(explain(`Cannot open the database in ${location.directory}`));
  }
  const connection = {
    connectionString: location.url,
    max: location.poolSize,
    connectionTimeoutMillis: 10_000,
  };
  const where = new URL(location.url).host;
  return open({ ...connection, keepAlive: true, keepAliveInitialDelayMillis: 10_000 }).catch(
    explain(`Cannot use Postgres at ${where} (DATABASE_URL)`),
  );
}

const openAsItIs: typeof openMigrated = (connection, stop) => Promise.resolve(new Database(connection, stop));

async function openMigrated(connection: pg.PoolConfig, stop?: () => Promise<void>): Promise<Database> {
  const database = new Database(connection, stop);
  try {
    // Loaded here, so that TypeORM is read from disk while the embedded database boots in its thread.
    const { migrate } = await import('./migrations/migrate.js');
    await migrate(connection);
    await database.chooseRole();
    return database;
  } catch (error) {
    await database.close();
    throw error;
  }
}

const explain = (what: string) => (cause: unknown) => {
  if (cause instanceof Problem) throw cause;
  const { message, code } = cause as NodeJS.ErrnoException;
  throw new Problem('unavailable', `${what}: ${message || String(code)}.`, { cause });
};
