import type { Agent } from 'undici';
import { Fault } from './fault.js';

const MAX_REPLY_MB = 32;

export interface Outgoing {
  url: URL;
  headers: Record<string, string>;
  /** Sent by POST. */
  body?: string;
}

export interface Reply {
  status: number;
  body: string;
  location?: string;
  retryAfterMs?: number;
}

/** One HTTP exchange, bounded in time and size. It follows no redirect. */
export class Transport {
  private agent?: Promise<Agent>;

  constructor(private readonly timeoutSeconds: number) {}

  async send({ url, headers, body }: Outgoing, cancel: AbortSignal): Promise<Reply> {
    const agent = await (this.agent ??= import('undici').then(
      ({ Agent }) => new Agent({ maxResponseSize: MAX_REPLY_MB * 1024 * 1024 }),
    ));
    cancel.throwIfAborted();
    const exchange = new AbortController();
    const stop = () => exchange.abort();
    const timer = setTimeout(stop, this.timeoutSeconds * 1000);
    cancel.addEventListener('abort', stop);
    try {
      const reply = await agent.request({
        origin: url.origin,
        path: url.pathname + url.search,
        method: body === undefined ? 'GET' : 'POST',
        headers,
        body,
        signal: exchange.signal,
      });
      return {
        status: reply.statusCode,
        body: await reply.body.text(),
        location: reply.headers.location?.toString(),
        retryAfterMs: readRetryAfter(reply.headers['retry-after']?.toString()),
      };
    } catch (error) {
      cancel.throwIfAborted();
      if (exchange.signal.aborted) throw new Fault(`it timed out after ${this.timeoutSeconds} s`, 'outage');
      throw networkFault(error);
    } finally {
      clearTimeout(timer);
      cancel.removeEventListener('abort', stop);
    }
  }

  async close(): Promise<void> {
    await (await this.agent)?.destroy();
  }
}

function networkFault(error: unknown): Fault {
  const code = typeof error === 'object' && error && 'code' in error ? String(error.code) : 'network error';
  if (code === 'UND_ERR_RES_EXCEEDED_MAX_SIZE') return new Fault(`its reply is over ${MAX_REPLY_MB} MB`);
  if (code.includes('TIME')) return new Fault('the connection to it timed out', 'outage');
  return new Fault(`it could not be reached, or broke off its reply (${code})`, 'passing');
}

/** The header holds seconds or a date. */
function readRetryAfter(header: string | undefined): number | undefined {
  if (!header) return undefined;
  const seconds = Number(header);
  const wait = Number.isNaN(seconds) ? Date.parse(header) - Date.now() : seconds * 1000;
  return wait > 0 ? wait : undefined;
}
