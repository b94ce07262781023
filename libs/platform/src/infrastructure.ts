import { openBus, type Bus } from '@warrant/bus';
import { openDatabase, openVolatile, type Database, type Volatile } from '@warrant/store';
import type { Config } from './config.js';

export interface Infrastructure {
  database: Database;
  bus: Bus;
  volatile: Volatile;
}

/** Opens all three, or none: the error names each one that cannot be reached. */
export async function openInfrastructure({ values, databaseLocation }: Config): Promise<Infrastructure> {
  const { NATS_URL, REDIS_URL, WARRANT_NAMESPACE } = values;
  const opening = [
    openDatabase(databaseLocation),
    openBus(NATS_URL, WARRANT_NAMESPACE),
    openVolatile(REDIS_URL, WARRANT_NAMESPACE),
  ] as const;

  const settled = await Promise.allSettled(opening);
  const [first, ...others] = settled.flatMap((one) =>
    one.status === 'rejected' ? [one.reason as Error] : [],
  );
  if (first) {
    for (const one of settled) if (one.status === 'fulfilled') await one.value.close();
    first.message = [first, ...others].map(({ message }) => message).join('\n');
    throw first;
  }
  const [database, bus, volatile] = await Promise.all(opening);
  return { database, bus, volatile };
}
