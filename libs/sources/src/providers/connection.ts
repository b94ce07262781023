import { setTimeout as sleep } from 'node:timers/promises';
import { Problem } from '@warrant/contracts';
import { BrokenCircuitError, ConsecutiveBreaker, circuitBreaker, handleType } from 'cockatiel';
import { clip, tidy } from '../reading/text.js';
import { CATALOGUE, type ProviderName } from './catalogue.js';
import { Fault } from './fault.js';
import { interpret, type ProviderRequest } from './request.js';
import type { Endpoint } from './settings.js';
import type { Outgoing, Reply, Transport } from './transport.js';

const RETRY_DELAYS_MS = [250, 750];
const LONGEST_WAIT_MS = 5_000;
/** However long a provider asks to be left alone, it is asked again after this. */
const LONGEST_SILENCE_MS = 60_000;
const FAILURES_TO_BREAK = 5;
const BREAK_MS = 10_000;
const MAX_REDIRECTS = 3;

export interface ProviderPorts {
  /** Resolves when one more request may go to the provider. Called before every attempt. */
  pace(provider: string, perSecond: number, signal: AbortSignal): Promise<void>;
}

/** The dealings with one provider: its key, its pace, retries and its circuit breaker. */
export class Connection {
  private readonly breaker = circuitBreaker(
    handleType(Fault, ({ kind }) => kind !== 'refusal'),
    { breaker: new ConsecutiveBreaker(FAILURES_TO_BREAK), halfOpenAfter: BREAK_MS },
  );
  private silentUntil = 0;

  constructor(
    private readonly name: ProviderName,
    private readonly endpoint: Endpoint,
    private readonly transport: Transport,
    private readonly ports: ProviderPorts,
  ) {}

  async ask<Answer>(request: ProviderRequest<Answer>, signal: AbortSignal) {
    try {
      return await this.breaker.execute(() => this.persist(request, signal));
    } catch (error) {
      signal.throwIfAborted();
      if (error instanceof Fault) throw this.failure(error.message);
      if (!(error instanceof BrokenCircuitError)) throw error;
      const last = this.breaker.lastFailure;
      const cause = last && 'error' in last ? `; last time ${last.error.message}` : '';
      throw this.failure(`it keeps failing, so calls to it are paused for ${BREAK_MS / 1000} s${cause}`);
    }
  }

  private async persist<Answer>(request: ProviderRequest<Answer>, signal: AbortSignal) {
    for (let attempt = 0; ; attempt++) {
      try {
        const reply = await this.follow(this.address(request), signal);
        return { reply, answer: interpret(request, reply) };
      } catch (error) {
        if (!(error instanceof Fault) || error.kind !== 'passing') throw error;
        const { retryAfterMs = 0 } = error;
        this.silentUntil = Math.max(
          this.silentUntil,
          Date.now() + Math.min(retryAfterMs, LONGEST_SILENCE_MS),
        );
        if (retryAfterMs > LONGEST_WAIT_MS) {
          throw new Fault(`${error.message}, and ${tooLongToWait(retryAfterMs)}`, 'outage');
        }
        const delay = RETRY_DELAYS_MS[attempt];
        if (delay === undefined) throw error;
        await sleep(delay, undefined, { signal });
      }
    }
  }

  /** Follows redirects, but only within the configured host. */
  private async follow(outgoing: Outgoing, signal: AbortSignal): Promise<Reply> {
    let { url } = outgoing;
    for (let hops = 0; hops <= MAX_REDIRECTS; hops++) {
      await this.awaitTurn(signal);
      const reply = await this.transport.send({ ...outgoing, url }, signal);
      if (reply.status < 300 || reply.status >= 400 || !reply.location) return reply;
      const next = URL.parse(reply.location, url.href);
      if (next?.origin !== url.origin)
        throw new Fault('it redirected to another host, which is never followed');
      url = next;
    }
    throw new Fault('it redirected too many times');
  }

  /** A Retry-After holds back every caller, also one that was already waiting for its pace. */
  private async awaitTurn(signal: AbortSignal): Promise<void> {
    do {
      const wait = this.silentUntil - Date.now();
      if (wait > LONGEST_WAIT_MS) throw new Fault(tooLongToWait(wait), 'outage');
      if (wait > 0) await sleep(wait, undefined, { signal });
      await this.ports.pace(this.name, this.endpoint.perSecond, signal);
    } while (this.silentUntil > Date.now());
  }

  private address({ path, query = {}, json }: ProviderRequest<unknown>): Outgoing {
    const { baseUrl, apiKey } = this.endpoint;
    const { key } = CATALOGUE[this.name];
    const url = new URL(baseUrl + path);
    const headers: Record<string, string> = { 'user-agent': 'Warrant' };
    for (const [name, value] of Object.entries(query)) {
      if (value !== undefined) url.searchParams.set(name, String(value));
    }
    if (apiKey && key) {
      if ('parameter' in key) url.searchParams.set(key.parameter, apiKey);
      else headers[key.header] = key.prefix + apiKey;
    }
    if (json === undefined) return { url, headers };
    return { url, headers: { ...headers, 'content-type': 'application/json' }, body: JSON.stringify(json) };
  }

  /** A reason can quote the provider, and the provider can quote the key. */
  private failure(reason: string): Problem {
    const { apiKey } = this.endpoint;
    const safe = apiKey
      ? reason.replaceAll(apiKey, '[key]').replaceAll(encodeURIComponent(apiKey), '[key]')
      : reason;
    return new Problem('source_failed', `${CATALOGUE[this.name].title} failed: ${clip(tidy(safe), 300)}.`, {
      facts: { source: this.name },
    });
  }
}

const tooLongToWait = (ms: number) =>
  `it asked for a pause of ${Math.ceil(ms / 1000)} s (Retry-After), which is too long to wait`;
