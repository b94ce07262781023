import 'reflect-metadata';
import { Module, type DynamicModule, type INestApplicationContext, type Type } from '@nestjs/common';
import { NestFactory } from '@nestjs/core';
import type { NestFastifyApplication } from '@nestjs/platform-fastify';
import { Bus } from '@warrant/bus';
import { Problem, ServiceName } from '@warrant/contracts';
import { Blobs, Database, Volatile } from '@warrant/store';
import { BusTransport } from './bus-transport.js';
import { Config } from './config.js';
import { HealthController } from './health.controller.js';
import { closePort, httpAdapter } from './http-adapter.js';
import { openInfrastructure, type Infrastructure } from './infrastructure.js';
import { Lifecycle } from './lifecycle.js';
import { Log } from './log.js';
import { Metrics } from './metrics.js';
import { Pacer } from './pacer.js';
import { Quarantine } from './quarantine.js';
import { Readiness } from './readiness.js';
import { Repeating } from './repeating.js';
import { TaskRunner } from './task-runner.js';
import { startTracing } from './tracing.js';

const VACUUM_EVERY_MS = 600_000;

/** Services by name. Each is loaded only if it runs here, and while the database opens. */
export type Services = Partial<Record<ServiceName, () => Promise<Type>>>;

export interface Host {
  url: string;
  get: INestApplicationContext['get'];
  /** Work in hand finishes or is handed back, requests are answered, and streams end. */
  stop(): Promise<void>;
}

@Module({ controllers: [HealthController] })
class HostModule {}

/** Runs some services in this process, behind one port. */
export async function startHost(services: Services, config: Config): Promise<Host> {
  const lifecycle = new Lifecycle(ServiceName.options.filter((name) => name in services));
  const stopTracing = await startTracing(config, lifecycle.services);
  const loading = Promise.all(Object.values(services).map((load) => load()));
  const [infrastructure, modules] = await Promise.all([openInfrastructure(config), loading]);
  const { database, bus, volatile } = infrastructure;
  const log = new Log(config.values.LOG_LEVEL);
  void volatile.check().catch((error: unknown) => log.failure('Starting without Redis', error));
  const metrics = new Metrics(lifecycle.services);
  metrics.count('bus_listeners', 'Listeners for notices', () => bus.listeners);
  let app: NestFastifyApplication | undefined;
  const close = async () => {
    await (app ? app.close() : bus.close());
    volatile.close();
    await Promise.all([database.close(), stopTracing().catch(() => undefined)]);
  };
  const stop = async () => {
    lifecycle.draining = true;
    await bus.drain(config.values.WARRANT_DRAIN_S * 1000);
    lifecycle.close();
    if (app) await closePort(app.getHttpServer());
    await close();
  };

  try {
    app = await NestFactory.create<NestFastifyApplication>(
      compose(modules, infrastructure, { config, log, metrics, lifecycle }),
      httpAdapter(log),
      { logger: false, abortOnError: false, bodyParser: false },
    );
    const transport = app.connectMicroservice(
      { strategy: new BusTransport(bus, config, log, metrics) },
      { deferInitialization: false },
    );
    await app.init();
    await transport.listen();
    await listen(app, config);
    if (config.embedded)
      app.get(Repeating).every('Vacuum', VACUUM_EVERY_MS, () => database.vacuum(), VACUUM_EVERY_MS);
    return { url: await app.getUrl(), get: app.get.bind(app), stop };
  } catch (error) {
    await close();
    throw error;
  }
}

function compose(
  imports: Type[],
  { database, bus, volatile }: Infrastructure,
  { config, log, metrics, lifecycle }: { config: Config; log: Log; metrics: Metrics; lifecycle: Lifecycle },
): DynamicModule {
  const providers = [
    { provide: Config, useValue: config },
    { provide: Log, useValue: log },
    { provide: Metrics, useValue: metrics },
    { provide: Lifecycle, useValue: lifecycle },
    { provide: Bus, useValue: bus },
    { provide: Database, useValue: database },
    { provide: Blobs, useValue: new Blobs(database) },
    { provide: Volatile, useValue: volatile },
    Readiness,
    Repeating,
    Quarantine,
    TaskRunner,
    Pacer,
  ];
  return { module: HostModule, global: true, imports, providers, exports: providers };
}

async function listen(app: NestFastifyApplication, { values: { HOST, PORT } }: Config): Promise<void> {
  try {
    await app.listen({ host: HOST, port: PORT, backlog: 4_096 });
  } catch (cause) {
    const { code, message } = cause as NodeJS.ErrnoException;
    const why = code === 'EADDRINUSE' ? 'the port is in use' : message;
    throw new Problem('wrong_setting', `Cannot listen on ${HOST}:${PORT} (HOST, PORT): ${why}.`, { cause });
  }
}
