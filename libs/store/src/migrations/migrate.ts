import pg from 'pg';
import { DataSource, MigrationExecutor } from 'typeorm';
import { Identity1798761600001 } from './1-identity.js';
import { Sessions1798761600002 } from './2-sessions.js';
import { Library1798761600003 } from './3-library.js';
import { Record1798761600004 } from './4-record.js';
import { Watches1798761600005 } from './5-watches.js';
import { Operations1798761600006 } from './6-operations.js';
import { Data1798761600007 } from './7-data.js';

const migrations = [
  Identity1798761600001,
  Sessions1798761600002,
  Library1798761600003,
  Record1798761600004,
  Watches1798761600005,
  Operations1798761600006,
  Data1798761600007,
];

/** Replicas that start together take turns: the lock ends with the transaction that migrates. */
export async function migrate(connection: pg.PoolConfig): Promise<void> {
  const source = new DataSource({
    type: 'postgres',
    driver: pg,
    extra: { ...connection, max: 1 },
    installExtensions: false,
    logger: 'debug',
    migrations,
  });
  await source.initialize();
  const runner = source.createQueryRunner();
  try {
    await runner.startTransaction();
    await runner.query(`select pg_advisory_xact_lock(hashtext('warrant migrations'))`);
    await new MigrationExecutor(source, runner).executePendingMigrations();
    await runner.commitTransaction();
  } finally {
    await runner.release();
    await source.destroy();
  }
}
