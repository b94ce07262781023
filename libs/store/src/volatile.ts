import { LRUCache } from 'lru-cache';
import { RateLimiterMemory, type RateLimiterAbstract } from 'rate-limiter-flexible';

const RECALL_SECONDS = 3_600;

/**
 * What may be lost: working memory and rate limits. This class keeps it in the process.
 * It is also what the Redis adapter falls back on, so no method but `check` ever throws.
 */
export class Volatile {
  protected readonly ttlSeconds = RECALL_SECONDS;
  protected readonly localRequests = new RateLimiterMemory({ points: Number.MAX_SAFE_INTEGER, duration: 60 });
  protected requests: RateLimiterAbstract = this.localRequests;
  private readonly values = new LRUCache<string, string>({
    maxSize: 16 * 1024 * 1024,
    sizeCalculation: (value) => value.length + 1,
    ttl: RECALL_SECONDS * 1000,
  });
  private readonly nextTurns = new Map<string, number>();

  get(key: string): Promise<string | undefined> {
    return Promise.resolve(this.values.get(key));
  }

  set(key: string, value: string): Promise<void> {
    this.values.set(key, value);
    return Promise.resolve();
  }

  /** Counts one request. Returns how many seconds to wait if it is past the limit, and 0 if it is within. */
  async countRequest(key: string, perMinute: number): Promise<number> {
    const { consumedPoints, msBeforeNext } = await this.requests.consume(key);
    return consumedPoints > perMinute ? Math.max(1, Math.ceil(msBeforeNext / 1000)) : 0;
  }

  /** Books the next turn in a line whose turns are `gapMs` apart. Returns how long until it comes. */
  bookTurn(key: string, gapMs: number): Promise<number> {
    const now = performance.now();
    const turn = Math.max(now, this.nextTurns.get(key) ?? 0);
    this.nextTurns.set(key, turn + gapMs);
    return Promise.resolve(turn - now);
  }

  check(): Promise<void> {
    return Promise.resolve();
  }

  close(): void {
    this.values.clear();
  }
}
