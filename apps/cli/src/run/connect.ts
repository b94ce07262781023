import { setTimeout as sleep } from 'node:timers/promises';
import { Client } from '@warrant/client';
import { Problem } from '@warrant/contracts';
import { Config, startHost, type Host } from '@warrant/platform';
import { isDirectoryLocked } from '@warrant/store';
import { openForLocalUse } from '../first-tenant.js';
import { addressFile, keyFile } from '../local-files.js';
import { SERVICES } from '../services.js';

const HOLDER_PATIENCE_MS = 60_000;
const RETRY_MS = 100;

/** Finds a Warrant to talk to: a remote one, the one that holds the data directory, or one of its own. */
export class Connector {
  private host?: Host;
  private client?: Promise<Client>;

  /**
   * The process that holds the directory may go away at any moment. This one then takes over and runs
   * `act` again, so it must be safe to repeat.
   */
  async use<Result>(act: (client: Client) => Promise<Result>): Promise<Result> {
    for (let failures = 1; ; failures++) {
      const connecting = (this.client ??= this.connect());
      const client = await connecting;
      const borrowed = this.canTakeOver;
      try {
        return await act(client);
      } catch (error) {
        const gone = error instanceof Problem && error.code === 'unavailable';
        if (!gone || !borrowed || failures * RETRY_MS > HOLDER_PATIENCE_MS) throw error;
        if (this.client === connecting) this.client = sleep(RETRY_MS).then(() => this.connect());
      }
    }
  }

  get canTakeOver(): boolean {
    return !this.host && !process.env.WARRANT_URL;
  }

  async close(): Promise<void> {
    await this.host?.stop();
  }

  private async connect(): Promise<Client> {
    const { WARRANT_URL: url, WARRANT_API_KEY: key } = process.env;
    if (url) {
      if (!key) throw new Problem('wrong_setting', 'WARRANT_URL is set, so WARRANT_API_KEY must be too.');
      if (!/^https?:\/\//.test(url))
        throw new Problem('wrong_setting', 'WARRANT_URL must be a URL such as http://127.0.0.1:3000');
      return new Client({ url, key });
    }
    const config = new Config({ LOG_LEVEL: 'error', ...process.env, HOST: '127.0.0.1', PORT: '0' });
    for (const deadline = Date.now() + HOLDER_PATIENCE_MS; ;) {
      const found =
        config.embedded && isDirectoryLocked(config.dataDirectory)
          ? holderOf(config)
          : await this.startOwn(config);
      if (found) return new Client({ url: found.url, key: key || found.key });
      if (Date.now() > deadline) {
        throw new Problem(
          'unavailable',
          `A process holds ${config.dataDirectory}, but is not serving. Stop it and try again.`,
        );
      }
      await sleep(RETRY_MS);
    }
  }

  private async startOwn(config: Config) {
    try {
      this.host = await startHost(SERVICES, config);
    } catch (error) {
      // Another command took the lock first.
      if (error instanceof Problem && error.code === 'conflict') return undefined;
      throw error;
    }
    return { url: this.host.url, ...(await openForLocalUse(this.host, config)) };
  }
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
