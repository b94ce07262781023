import { isProblem, Problem } from '@warrant/contracts';
import { Config, startHost, type Host } from '@warrant/platform';
import { isDirectoryLocked } from '@warrant/store';
import { openForLocalUse } from '../first-tenant.js';
import { addressFile, keyFile } from '../local-files.js';
import { SERVICES } from '../services.js';

/** The Warrant that holds the data directory, or else a new one. Undefined while another process is still starting. */
export async function findOrStart(
  onStart: (host: Host) => void,
): Promise<{ url: string; key: string } | undefined> {
  const config = new Config({ LOG_LEVEL: 'error', ...process.env, HOST: '127.0.0.1', PORT: '0' });
  // Services of its own would take every tenant's tasks from the shared queues, and run them with this shell's settings.
  if (!config.embedded) {
    throw new Problem(
      'wrong_setting',
      'DATABASE_URL, NATS_URL and REDIS_URL are set, so name their gateway in WARRANT_URL, and a key in WARRANT_API_KEY.',
    );
  }
  if (isDirectoryLocked(config.dataDirectory)) return holderOf(config);

  const host = await startHost(SERVICES, config).catch((error: unknown) => {
    // Another command took the lock first.
    if (isProblem(error, 'conflict')) return undefined;
    throw error;
  });
  if (!host) return undefined;
  onStart(host);
  return { url: host.url, ...(await openForLocalUse(host, config)) };
}

function holderOf({ dataDirectory }: Config) {
  const [address, saved] = [addressFile(dataDirectory).read(), keyFile(dataDirectory).read()];
  return address && saved && isAlive(address.pid) ? { url: address.url, key: saved.api_key } : undefined;
}

function isAlive(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch {
    return false;
  }
}
