import fs from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { Client } from '@warrant/client';
import { ServiceName, type CreateTenant } from '@warrant/contracts';
import { freePort, Process } from './processes.js';
import { createSandbox, type Sandbox, type ServerUrls } from './servers.js';

const OPERATOR_KEY = 'operator-key-for-tests';

export const entryPoint = (app: string): string =>
  fileURLToPath(new URL(`../../../apps/${app}/dist/main.js`, import.meta.url));

/** The service that a process of this name runs. */
export const serviceOf = (name: string): string => name.replace(/-\d+$/, '');

/** A folder in which each process leaves a record of the code that it ran. See tools/floors. */
const { SERVICE_COVERAGE } = process.env;
const PROBE = SERVICE_COVERAGE
  ? ['--import', new URL('../dist/coverage-probe.js', import.meta.url).href]
  : [];

/** Nothing is inherited, so no test can reach a real database, model or source. */
export const cleanEnvironment = (): Record<string, string> => ({
  PATH: process.env.PATH ?? '',
  WARRANT_SOURCES: 'none',
});

export interface WarrantOptions {
  /** `servers` is all six services in one process on real servers; `apart` gives each a process. */
  topology: 'embedded' | 'servers' | 'apart';
  env?: Record<string, string>;
  servers?: ServerUrls;
  /** When apart, how many processes a service gets. They are named `worker`, `worker-2` and so on. */
  replicas?: Partial<Record<ServiceName, number>>;
  /** For the first gateway. Otherwise any free one. */
  port?: number;
  /** When apart, workers and tool executors yield the CPU to the services that people wait on, as in Compose. */
  yielding?: boolean;
}

/** The built product, running in processes of its own. */
export class Warrant {
  /** By service, or under `all`. */
  readonly processes: Record<string, Process> = {};
  readonly urls: Record<string, string> = {};
  readonly directory = fs.mkdtempSync(join(tmpdir(), 'warrant-'));

  private constructor(
    readonly sandbox: Sandbox | undefined,
    private readonly operatorKey = OPERATOR_KEY,
  ) {}

  static async start({ topology, env, servers, replicas, port, yielding }: WarrantOptions): Promise<Warrant> {
    const warrant = new Warrant(
      topology === 'embedded' ? undefined : await createSandbox(servers),
      env?.WARRANT_ADMIN_KEY,
    );
    const shared = {
      ...cleanEnvironment(),
      WARRANT_ADMIN_KEY: OPERATOR_KEY,
      WARRANT_DATA_DIR: warrant.directory,
      ...warrant.sandbox?.env,
      ...env,
    };
    const copiesOf = (service: ServiceName) =>
      Array.from({ length: replicas?.[service] ?? 1 }, (_, index) =>
        index === 0 ? service : `${service}-${index + 1}`,
      );
    for (const name of topology === 'apart' ? ServiceName.options.flatMap(copiesOf) : ['all']) {
      const PORT = String((['gateway', 'all'].includes(name) ? port : undefined) ?? (await freePort()));
      const [args, ready] =
        name === 'all'
          ? [[entryPoint('cli'), 'serve'], /Warrant is ready/]
          : [[entryPoint(serviceOf(name))], /"Listening"/];
      warrant.urls[name] = `http://127.0.0.1:${PORT}`;
      const nice = yielding && ['worker', 'tool-executor'].includes(serviceOf(name)) ? ['nice'] : [];
      warrant.processes[name] = new Process([...nice, process.execPath, ...PROBE, ...args], ready, {
        env: { ...shared, PORT, SERVICE_COVERAGE },
        // Away from the checkout, whose .env it would read.
        cwd: warrant.directory,
      });
    }
    try {
      await Promise.all(Object.values(warrant.processes).map((one) => one.start()));
    } catch (error) {
      await warrant.stop();
      throw error;
    }
    return warrant;
  }

  get url(): string {
    return this.urls.gateway ?? this.urls.all ?? '';
  }

  get operator(): Client {
    return this.clientFor(this.operatorKey);
  }

  clientFor(key: string): Client {
    return new Client({ url: this.url, key });
  }

  /** A client with a new tenant's admin key. */
  async tenant(limits?: CreateTenant['limits']): Promise<Client> {
    return this.clientFor((await this.operator.createTenant({ name: 'test', limits })).api_key);
  }

  /** The sum of a metric's series in one process, of those with these labels, such as `lane="back"`. */
  async metric(name: string, series: string, ...labels: string[]): Promise<number> {
    const lines = (await (await fetch(`${this.urls[name] ?? ''}/metrics`)).text()).split('\n');
    return lines
      .filter((line) => line.startsWith(`${series}{`) && labels.every((label) => line.includes(label)))
      .reduce((sum, line) => sum + Number(line.split(' ').at(-1)), 0);
  }

  /** `kill -9`, and a new start on the same ports and data. */
  async crash(names = Object.keys(this.processes)): Promise<void> {
    const victims = names.flatMap((name) => this.processes[name] ?? []);
    await Promise.all(victims.map((victim) => victim.stop('SIGKILL')));
    await Promise.all(victims.map((victim) => victim.start()));
  }

  async stop(): Promise<void> {
    await Promise.all(
      Object.values(this.processes).map((one) => one.stop(SERVICE_COVERAGE ? 'SIGUSR2' : 'SIGKILL')),
    );
    await this.sandbox?.drop();
    fs.rmSync(this.directory, { recursive: true, force: true });
  }
}
