import { Problem } from '@warrant/contracts';
import { Redis } from 'ioredis';
import { RateLimiterRedis } from 'rate-limiter-flexible';
import { Volatile } from './volatile.js';

/** On the server's clock, so that replicas agree. */
const BOOK_TURN = `
  local time = redis.call('TIME')
  local now = time[1] * 1000 + time[2] / 1000
  local turn = math.max(now, tonumber(redis.call('GET', KEYS[1]) or 0))
  redis.call('SET', KEYS[1], string.format('%.3f', turn + ARGV[1]), 'PX', math.ceil(turn + ARGV[1] - now) + 1)
  return math.ceil(turn - now)`;

/** Shared by all replicas. While Redis is away, each process keeps the limits by itself. */
export class RedisVolatile extends Volatile {
  private constructor(private readonly redis: Redis) {
    super();
    this.requests = new RateLimiterRedis({
      storeClient: redis,
      points: Number.MAX_SAFE_INTEGER,
      duration: 60,
      insuranceLimiter: this.localRequests,
    });
  }

  static async connect(url: string, namespace: string): Promise<RedisVolatile> {
    const redis = new Redis(url, {
      keyPrefix: `${namespace}:`,
      lazyConnect: true,
      enableAutoPipelining: true,
      enableOfflineQueue: false,
      // Services load while this connects, which can stall a busy machine's process for seconds.
      commandTimeout: 15_000,
    });
    let cause: Error | undefined;
    redis.on('error', (error: Error) => (cause = error));
    try {
      await redis.connect();
    } catch {
      redis.disconnect();
      const where = new URL(url).host;
      throw new Problem(
        'unavailable',
        `Cannot reach Redis at ${where} (REDIS_URL): ${cause?.message ?? 'no answer'}.`,
      );
    }
    redis.options.commandTimeout = 2_000;
    return new RedisVolatile(redis);
  }

  override async get(key: string): Promise<string | undefined> {
    return (await this.redis.get(key).catch(() => null)) ?? undefined;
  }

  override async set(key: string, value: string): Promise<void> {
    await this.redis.set(key, value, 'EX', this.ttlSeconds).catch(() => undefined);
  }

  override bookTurn(key: string, gapMs: number): Promise<number> {
    return this.redis.eval(BOOK_TURN, 1, `turn:${key}`, gapMs).then(Number, () => super.bookTurn(key, gapMs));
  }

  override async check(): Promise<void> {
    await this.redis.ping().catch((cause: unknown) => {
      throw new Problem('unavailable', 'Redis is not available.', { cause });
    });
  }

  override close(): void {
    this.redis.disconnect();
  }
}
