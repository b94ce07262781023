import { Injectable } from '@nestjs/common';
import { atMost, Bus } from '@warrant/bus';
import { Dependency, ServiceName, type Health, type ServiceHealth } from '@warrant/contracts';
import { Database, Volatile } from '@warrant/store';

const PATIENCE_MS = 3_000;

const NEEDS: Record<ServiceName, Dependency[]> = {
  gateway: ['postgres', 'nats', 'redis'],
  orchestrator: ['postgres', 'nats'],
  worker: ['postgres', 'nats'],
  'tool-executor': ['postgres', 'nats', 'redis'],
  hitl: ['postgres', 'nats'],
  memory: ['postgres', 'nats', 'redis'],
};

export const needsOf = (services: ServiceName[]): Dependency[] =>
  Dependency.options.filter((dependency) => services.some((service) => NEEDS[service].includes(dependency)));

/** Whether this process can reach the servers that it needs. */
@Injectable()
export class Readiness {
  private readonly servers: Record<Dependency, { check(): Promise<void> }>;

  constructor(postgres: Database, nats: Bus, redis: Volatile) {
    this.servers = { postgres, nats, redis };
  }

  async failing(dependencies: Dependency[]): Promise<Dependency[]> {
    const checks = dependencies.map((name) => within(this.servers[name].check().then(() => true)));
    const passed = await Promise.all(checks);
    return dependencies.filter((_, index) => !passed[index]);
  }

  async of(service: ServiceName): Promise<ServiceHealth> {
    const failing = await this.failing(NEEDS[service]);
    return { service, status: failing.length > 0 ? 'unavailable' : 'ready', failing };
  }
}

/** Asks one replica of each service. `ask` may answer for a service in the asker's own process. */
export async function surveyHealth(ask: (service: ServiceName) => Promise<ServiceHealth>): Promise<Health> {
  const answers = ServiceName.options.map(async (service): Promise<ServiceHealth> => {
    return (
      (await within(ask(service), PATIENCE_MS + 1_000)) ?? { service, status: 'unreachable', failing: [] }
    );
  });
  const services = await Promise.all(answers);
  return { status: services.every(({ status }) => status === 'ready') ? 'ok' : 'degraded', services };
}

/** Nothing, for a look that fails or takes too long. */
export const within = <Value>(look: Promise<Value>, patienceMs = PATIENCE_MS): Promise<Value | undefined> =>
  atMost(patienceMs, look).catch(() => undefined);
