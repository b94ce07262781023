import { LRUCache } from 'lru-cache';

const PURGE_EVERY_MS = 5_000;

interface Cached {
  value: unknown;
  /** The session that is known to have a hold on it. */
  heldBy?: string;
}

/**
 * Parsed blobs: the recent ones, and any other for as long as something has it in hand. A step holds its sources
 * through a model call of any length, so the next step finds them, however many sessions have run meanwhile.
 */
export class BlobCache {
  private readonly recent = new LRUCache<string, Cached>({
    max: 8_000,
    maxSize: 48 * 1024 * 1024,
    // A session that waits for a person should hold no memory.
    ttl: 30_000,
  });
  private readonly inHand = new Map<string, WeakRef<object>>();
  private readonly letGo = new FinalizationRegistry<string>((key) => {
    if (!this.inHand.get(key)?.deref()) this.inHand.delete(key);
  });

  constructor() {
    // The cache's own purging sets a timer for each entry.
    setInterval(() => this.recent.purgeStale(), PURGE_EVERY_MS).unref();
  }

  get(key: string): Cached | undefined {
    const cached = this.recent.get(key);
    if (cached) return cached;
    const value = this.inHand.get(key)?.deref();
    return value && { value };
  }

  set(key: string, cached: Cached, size: number): void {
    const { value } = cached;
    this.recent.set(key, cached, { size });
    if (typeof value !== 'object' || !value) return;
    this.inHand.set(key, new WeakRef(value));
    this.letGo.register(value, key);
  }
}
