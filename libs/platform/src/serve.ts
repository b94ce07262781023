import { atMost } from '@warrant/bus';
import { Problem } from '@warrant/contracts';
import type { Config } from './config.js';
import { startHost, type Host, type Services } from './host.js';
import { Log } from './log.js';

/** A server that hangs must not keep the process past this, once it has drained. */
const LAST_STEPS_MS = 12_000;

/** Starts services, and stops them in good order at SIGINT or SIGTERM. */
export async function serve(services: Services, config: Config): Promise<Host> {
  const host = await startHost(services, config);
  const log = host.get(Log);
  const stop = async () => {
    log.info('Draining');
    await atMost(config.values.WARRANT_DRAIN_S * 1000 + LAST_STEPS_MS, host.stop());
  };
  let stopping: Promise<void> | undefined;
  for (const signal of ['SIGINT', 'SIGTERM']) {
    process.on(signal, () => void (stopping ??= stop().finally(() => process.exit(0))));
  }
  log.info('Listening', { url: host.url, services: Object.keys(services).join() });
  return host;
}

export function requireServers(config: Config): Config {
  if (!config.embedded) return config;
  throw new Problem('wrong_setting', 'Services that run apart need DATABASE_URL, NATS_URL and REDIS_URL.');
}
