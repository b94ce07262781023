import type { Client } from '@warrant/client';
import { startServers, Warrant, type Process, type WarrantOptions } from '@warrant/testing';

export type Topology = WarrantOptions['topology'];

export interface Deployment {
  warrant: Warrant;
  /** Of a tenant that no limit holds back. */
  client: Client;
  /** Another such tenant. */
  newTenant: () => Promise<Client>;
  /** The present process ids, under the name by which they are reported. */
  processes: () => { warrant: number[] } & Record<string, number[]>;
  stop: () => Promise<void>;
}

const LIMITS = { requests_per_minute: 1_000_000, concurrent_sessions: 100_000 };

export async function deploy(topology: Topology, env?: Record<string, string>): Promise<Deployment> {
  // Always its own servers: the CPU of someone else's could not be counted.
  const servers = topology === 'embedded' ? undefined : await startServers({});
  let started: Warrant | undefined;
  const stop = async () => {
    try {
      await started?.stop();
    } finally {
      await servers?.stop();
    }
  };

  try {
    const warrant = (started = await Warrant.start({
      topology,
      env,
      servers: servers?.urls,
      yielding: true,
    }));
    const processes = () => ({
      warrant: idsOf(...Object.values(warrant.processes)),
      ...(servers && {
        postgres: idsOf(servers.processes.TEST_DATABASE_URL),
        nats: idsOf(servers.processes.TEST_NATS_URL),
        redis: idsOf(servers.processes.TEST_REDIS_URL),
      }),
    });
    const newTenant = () => warrant.tenant(LIMITS);
    return { warrant, client: await newTenant(), newTenant, processes, stop };
  } catch (error) {
    await stop();
    throw error;
  }
}

const idsOf = (...processes: (Process | undefined)[]) => processes.flatMap((one) => one?.pid ?? []);
