import { setTimeout as sleep } from 'node:timers/promises';
import { Client } from '@warrant/client';
import { isProblem, Problem, type EventOf, type LiveText, type StreamedEvent } from '@warrant/contracts';
import type { Host } from '@warrant/platform';
import { readRemoteSettings } from '../remote/settings.js';

const HOLDER_PATIENCE_MS = 60_000;
const RETRY_MS = 100;

/** Finds a Warrant to talk to: a remote one, the one that holds the data directory, or one of its own. */
export class Connector {
  private readonly settings = readRemoteSettings(process.env);
  private host?: Host;
  private connecting?: Promise<Client>;

  /** For a call that must not be made twice. */
  client(): Promise<Client> {
    return (this.connecting ??= this.connect());
  }

  /**
   * `act` must be safe to repeat. It runs again after a rate limit or a remote server's restart, and when the
   * process that holds the directory goes away, and this one takes over.
   */
  async use<Result>(act: (client: Client) => Promise<Result>): Promise<Result> {
    for (let failures = 1; ; failures++) {
      const connecting = this.client();
      const client = await connecting;
      const borrowed = this.canTakeOver;
      try {
        return await client.patiently(() => act(client));
      } catch (error) {
        const gone = isProblem(error, 'unavailable');
        if (!gone || !borrowed || failures * RETRY_MS > HOLDER_PATIENCE_MS) throw error;
        if (this.connecting === connecting) this.connecting = sleep(RETRY_MS).then(() => this.connect());
      }
    }
  }

  /** Hands each of a session's events to `hear`, in order, and returns the last. */
  follow(
    session_id: string,
    hear: (event: StreamedEvent) => Promise<void> | void,
    onText?: (text: LiveText) => void,
  ): Promise<EventOf<'session_complete'>> {
    let after = 0;
    return this.use(async (client) => {
      for await (const event of client.events(session_id, { after, onText })) {
        await hear(event);
        if (event.type === 'session_complete') return event;
        after = event.seq;
      }
      throw new Error('The stream ended before the session did');
    });
  }

  /** Whether the services run in this process, and so stop with it. */
  get isHosting(): boolean {
    return this.host !== undefined;
  }

  async close(): Promise<void> {
    await this.host?.stop();
  }

  private get canTakeOver(): boolean {
    return !this.host && !this.settings.WARRANT_URL;
  }

  private async connect(): Promise<Client> {
    const { WARRANT_URL: url, WARRANT_API_KEY: key } = this.settings;
    if (url) return new Client({ url, key });
    const { findOrStart } = await import('./local-warrant.js');
    for (const deadline = Date.now() + HOLDER_PATIENCE_MS; Date.now() < deadline;) {
      const found = await findOrStart((host) => (this.host = host));
      // A holder that goes away is not waited for, but replaced.
      if (found) return new Client({ url: found.url, key: key ?? found.key, patienceMs: 0 });
      await sleep(RETRY_MS);
    }
    throw new Problem(
      'unavailable',
      'A process holds the data directory (WARRANT_DATA_DIR), but is not serving. Stop it and try again.',
    );
  }
}

export async function withConnector<Result>(act: (connector: Connector) => Promise<Result>): Promise<Result> {
  const connector = new Connector();
  return act(connector).finally(() => connector.close());
}
