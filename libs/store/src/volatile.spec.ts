import { randomUUID } from 'node:crypto';
import { eventually, sharedServers, startServers } from '@warrant/testing';
import { openVolatile } from './index.js';

describe.each([
  ['in process', () => undefined],
  ['on Redis', () => sharedServers().TEST_REDIS_URL],
])('volatile state %s', (_name, url) => {
  let volatile;
  beforeEach(async () => (volatile = await openVolatile(url(), randomUUID())));
  afterEach(() => volatile.close());

  it('returns the last value set, and nothing for an unknown key', async () => {
    await volatile.set('note', 'first');
    await volatile.set('note', 'µg ≥ 5');
    await volatile.set('blank', '');
    const values = await Promise.all(['note', 'blank', 'unknown'].map((key) => volatile.get(key)));
    expect(values).toEqual(['µg ≥ 5', '', undefined]);
  });

  it('lets exactly the limit through for each key, and tells the rest how long to wait', async () => {
    const waits = await Promise.all(Array.from({ length: 8 }, () => volatile.countRequest('a', 5)));
    expect(waits.filter((seconds) => seconds === 0)).toHaveLength(5);
    expect(waits.filter((seconds) => seconds >= 1 && seconds <= 60)).toHaveLength(3);
    expect(await volatile.countRequest('b', 5)).toBe(0);
  });

  it('books turns a gap apart, in a line for each key', async () => {
    const waits = await Promise.all(['a', 'a', 'b', 'a'].map((key) => volatile.bookTurn(key, 60_000)));
    expect(waits.map((ms) => Math.round(ms / 60_000))).toEqual([0, 1, 0, 2]);
  });
});

it('shares limits between replicas, and keeps them in each, old or new, while Redis is away', async () => {
  const servers = await startServers({ ...sharedServers(), TEST_REDIS_URL: undefined });
  const [one, other] = await Promise.all([1, 2].map(() => openVolatile(servers.urls.TEST_REDIS_URL, 'test')));
  let late;
  try {
    expect(await one.countRequest('a', 1)).toBe(0);
    expect(await other.countRequest('a', 1)).toBeGreaterThan(0);

    await servers.processes.TEST_REDIS_URL.stop('SIGKILL');
    await expect(one.check()).rejects.toMatchObject({ code: 'unavailable' });
    await one.set('note', 'lost');
    expect(await one.get('note')).toBeUndefined();
    expect(await one.bookTurn('b', 1_000)).toBe(0);
    expect(await one.countRequest('b', 1)).toBe(0);
    expect(await one.countRequest('b', 1)).toBeGreaterThan(0);

    late = await openVolatile(servers.urls.TEST_REDIS_URL, 'test');
    await expect(late.check()).rejects.toThrow(/127.0.0.1.*REDIS_URL.*refused/i);
    expect(await late.countRequest('b', 1)).toBe(0);

    await servers.processes.TEST_REDIS_URL.start();
    await eventually('Redis to return', () => one.set('note', 'kept').then(() => late.get('note')));
  } finally {
    [one, other, late].forEach((volatile) => volatile?.close());
    await servers.stop();
  }
});
