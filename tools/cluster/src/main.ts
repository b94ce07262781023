import { randomBytes } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { ServiceName } from '@warrant/contracts';
import { startServers, Warrant, type Process, type WarrantOptions } from '@warrant/testing';
import { Command, InvalidArgumentError } from 'commander';

/** The cluster's own servers, whatever the shell has set for another Warrant. */
const NOT_INHERITED = ['DATABASE_URL', 'NATS_URL', 'REDIS_URL', 'WARRANT_NAMESPACE', 'HOST'];

type Replicas = WarrantOptions['replicas'];

function addScale(text: string, replicas: Replicas): Replicas {
  const [, name, count] = /^(.*)=([1-9]\d?)$/.exec(text) ?? [];
  const service = ServiceName.safeParse(name).data;
  if (service) return { ...replicas, [service]: Number(count) };
  throw new InvalidArgumentError(`Give one of ${ServiceName.options.join(', ')} and 1 to 99, as worker=4.`);
}

const { scale: replicas } = new Command('npm run cluster --')
  .description('Runs Postgres, NATS, Redis and each service in a process of its own. Nothing is kept.')
  .option('--scale <service=count>', 'replicas of a service; may be repeated', addScale)
  .parse()
  .opts<{ scale: Replicas }>();

const stopping = new AbortController();
const stopped = new Promise((resolve) => stopping.signal.addEventListener('abort', resolve));
for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, () => stopping.abort());

/** As Compose and Kubernetes do, it starts again whatever exits. */
async function supervise(name: string, service: Process): Promise<void> {
  service.onOutput = (text) => process.stderr.write(text.replace(/^(?=.)/gm, `${name} | `));
  for (;;) {
    await service.exited;
    await sleep(1_000);
    if (stopping.signal.aborted) return;
    await service.start().then(
      () => console.error(`${name} exited, and runs again as process ${String(service.pid)}.`),
      (error: unknown) => console.error((error as Error).message),
    );
  }
}

async function run(servers: WarrantOptions['servers']): Promise<void> {
  const inherited = Object.entries(process.env).flatMap(([name, value]) =>
    value && !NOT_INHERITED.includes(name) ? [[name, value] as const] : [],
  );
  const env = {
    WARRANT_SOURCES: '',
    WARRANT_ADMIN_KEY: randomBytes(24).toString('hex'),
    ...Object.fromEntries(inherited),
  };
  const port = Number(process.env.PORT) || 3000;
  const warrant = await Warrant.start({ topology: 'apart', servers, env, replicas, port, yielding: true });
  try {
    const { api_key } = await warrant.operator.createTenant({ name: 'local' });
    for (const [name, service] of Object.entries(warrant.processes)) {
      console.log(`${name.padEnd(17)} ${warrant.urls[name] ?? ''}  process ${String(service.pid)}`);
      void supervise(name, service);
    }
    for (const [name, value] of Object.entries(warrant.sandbox?.env ?? {})) console.log(`${name}=${value}`);
    console.log(`\nOperator key: ${env.WARRANT_ADMIN_KEY}\nWarrant is ready. To use it:`);
    console.log(`  export WARRANT_URL=${warrant.url} WARRANT_API_KEY=${api_key}`);
    await stopped;
  } finally {
    await warrant.stop();
  }
}

try {
  const servers = await startServers({});
  await run(servers.urls).finally(() => servers.stop());
} catch (error) {
  console.error((error as Error).message);
  process.exitCode = 1;
}
