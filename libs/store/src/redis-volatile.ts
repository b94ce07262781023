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
  private lastError?: Error;

  private constructor(private readonly redis: Redis) {
    super();
    redis.on('error', (error: Error) => (this.lastError = error));
    redis.on('ready', () => (this.lastError = undefined));
    this.requests = new RateLimiterRedis({
      storeClient: redis,
      points: Number.MAX_SAFE_INTEGER,
      duration: 60,
      insuranceLimiter: this.localRequests,
    });
  }

  /** A service can work without Redis, so it starts without it too, and keeps trying to connect. */
  static async connect(url: string, namespace: string): Promise<RedisVolatile> {
    const redis = new Redis(url, {
      keyPrefix: `${namespace}:`,
      lazyConnect: true,
      enableAutoPipelining: true,
      enableOfflineQueue: false,
      // Services load while this connects, which can stall a busy machine's process for seconds.
      commandTimeout: 15_000,
    });
    const volatile = new RedisVolatile(redis);
    await redis.connect().catch(() => undefined);
    redis.options.commandTimeout = 2_000;
    return volatile;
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
      const { host = '', port = '' } = this.redis.options;
      const why = this.lastError?.message ?? 'no answer';
      throw new Problem('unavailable', `Cannot reach Redis at ${host}:${port} (REDIS_URL): ${why}.`, {
        cause,
      });
    });
  }

  override close(): void {
    this.redis.disconnect();
  }
}
