import { setMaxListeners } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { Problem } from '@warrant/contracts';
import type { Client } from './client.js';
import { RateLimit, Unwell } from './fault.js';
import { Line, type Waiting } from './line.js';
import { loadSdk } from './load-sdk.js';
import type { ServerSettings } from './settings.js';

const ATTEMPTS = 4;
const FIRST_WAIT_MS = 500;
const LONGEST_BACK_OFF_MS = 8_000;
const LONGEST_WAIT_MS = 60_000;
const CAUSE_CHARACTERS = 400;

interface Call<T> extends Waiting {
  model: string;
  signal?: AbortSignal;
  attempt: (client: Client, signal: AbortSignal) => Promise<T>;
  /** What the Problem carries if the call fails. */
  facts?: () => Record<string, unknown>;
}

/** One OpenAI-compatible server: its connections, and the retries that every call to it gets. */
export class Server {
  private client?: Promise<Client>;
  private readonly lines = new Map<string, Line>();

  constructor(private readonly settings: ServerSettings) {}

  /** How many calls a rate limit is holding back. */
  get waiting(): number {
    return [...this.lines.values()].reduce((sum, line) => sum + line.waiting, 0);
  }

  async call<T>(call: Call<T>): Promise<T> {
    const { signal } = call;
    this.client ??= loadSdk().then(({ Client }) => new Client(this.settings));
    const client = await this.client;
    signal?.throwIfAborted();

    // The SDK never removes its listener, so it must not be given a signal that outlives the call.
    const controller = new AbortController();
    setMaxListeners(0, controller.signal);
    const abort = () => controller.abort();
    signal?.addEventListener('abort', abort);
    try {
      return await this.retrying(call, client, controller.signal);
    } catch (error) {
      signal?.throwIfAborted();
      throw error;
    } finally {
      signal?.removeEventListener('abort', abort);
    }
  }

  async close(): Promise<void> {
    await (await this.client)?.close();
  }

  /** An attempt does not count if the model has answered nobody since the last: the fault is then not this call's. */
  private async retrying<T>(call: Call<T>, client: Client, signal: AbortSignal): Promise<T> {
    const { model, facts, queued } = call;
    const line = this.lines.get(model) ?? new Line();
    this.lines.set(model, line);
    let [counted, failedAt] = [0, 0];
    for (let attempts = 1; ; attempts++) {
      try {
        return await this.inTurn(call, line, client, signal);
      } catch (error) {
        const fault = client.faultOf(error);
        if (!fault) throw error;
        const since = (fault instanceof Unwell ? line.failed() : undefined) ?? Infinity;
        const isOutage = since <= failedAt && Date.now() < since + this.settings.outageMs;
        failedAt = Date.now();
        if (!isOutage) counted += 1;

        const waitMs = fault.retryAfterMs ?? backOffMs(isOutage ? attempts : counted);
        if (
          !fault.transient ||
          fault instanceof RateLimit ||
          counted === ATTEMPTS ||
          waitMs > LONGEST_WAIT_MS
        ) {
          const detail = this.describeFailure(model, fault.message, attempts, waitMs);
          throw new Problem('model_failed', detail, { facts: facts?.() });
        }
        const pause = sleep(waitMs, undefined, { signal });
        await (isOutage && queued ? queued(pause) : pause);
      }
    }
  }

  /** One attempt. A refusal for the rate is none: the call goes back to the line, ahead of newer ones. */
  private async inTurn<T>(
    { attempt, priority = 0, queued }: Call<T>,
    line: Line,
    client: Client,
    signal: AbortSignal,
  ) {
    const giveUpAt = Date.now() + this.settings.queueMs;
    const send = async () => {
      try {
        const value = await attempt(client, signal);
        line.accepted();
        return { value };
      } catch (error) {
        const fault = client.faultOf(error);
        if (!(fault instanceof RateLimit) || Date.now() + (fault.retryAfterMs ?? 0) >= giveUpAt) throw error;
        line.refused(fault.retryAfterMs);
        return undefined;
      }
    };
    let sent = await line.run(send, signal, { priority, queued });
    while (!sent) sent = await line.run(send, signal, { priority: priority + 0.5, queued });
    return sent.value;
  }

  private describeFailure(model: string, cause: string, attempts: number, waitMs: number): string {
    const { baseUrl, apiKey } = this.settings;
    const words = (apiKey ? cause.replaceAll(apiKey, '[key]') : cause)
      .slice(0, CAUSE_CHARACTERS)
      .replace(/\s+/g, ' ')
      .replace(/[. ]+$/, '')
      .toWellFormed();
    const times = attempts > 1 ? ` ${attempts} times` : '';
    const wait = waitMs > LONGEST_WAIT_MS ? ` It asks for a wait of ${Math.round(waitMs / 1000)} s.` : '';
    return `The model ${model} at ${new URL(baseUrl).host} failed${times}: ${words}.${wait}`;
  }
}

const backOffMs = (failures: number): number =>
  Math.min(FIRST_WAIT_MS * 2 ** (failures - 1), LONGEST_BACK_OFF_MS) * (1 - Math.random() / 4);
