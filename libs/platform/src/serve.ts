import { Problem } from '@warrant/contracts';
import type { Config } from './config.js';
import { startHost, type Host, type Services } from './host.js';
import { Log } from './log.js';

/** Starts services, and stops them in good order at SIGINT or SIGTERM. */
export async function serve(services: Services, config: Config): Promise<Host> {
  const host = await startHost(services, config);
  let stopping: Promise<void> | undefined;
  for (const signal of ['SIGINT', 'SIGTERM']) {
    process.on(signal, () => void (stopping ??= host.stop().finally(() => process.exit(0))));
  }
  host.get(Log).info('Listening', { url: host.url, services: Object.keys(services).join() });
  return host;
}

export function requireServers(config: Config): Config {
  if (!config.embedded) return config;
  throw new Problem('wrong_setting', 'Services that run apart need DATABASE_URL, NATS_URL and REDIS_URL.');
}
