import { jest } from '@jest/globals';
import { Reply, serve, withSources } from '../loopback.fixture.js';
import { hits } from '../pubmed/records.fixture.js';

const NOTHING = hits([]);
const never = () => new Promise(() => {});

async function pubmed(answer, settings = {}) {
  const sources = await withSources('pubmed', answer, settings);
  return { ...sources, search: (context) => sources.run('pubmed_search', { query: 'aspirin' }, context) };
}

const failure = (message) => ({ code: 'source_failed', message: expect.stringMatching(message) });

afterEach(() => jest.restoreAllMocks());

describe('retries', () => {
  it('paces every attempt, and recovers from a passing failure', async () => {
    const { search, paced } = await pubmed((_, count) => (count === 1 ? new Reply(503) : NOTHING));
    expect((await search()).findings).toEqual([]);
    expect(paced).toEqual([
      ['pubmed', 2.7],
      ['pubmed', 2.7],
    ]);
  });

  it('gives up after three attempts, and shows no error page', async () => {
    const { search, requests } = await pubmed(() => new Reply(502, '<html>Bad gateway</html>'));
    await expect(search()).rejects.toMatchObject(failure(/^PubMed failed: it answered with status 502\.$/));
    expect(requests).toHaveLength(3);
  });

  it('does not come back before Retry-After', async () => {
    const { search, requests } = await pubmed((_, count) =>
      count === 1 ? new Reply(429, '', { 'retry-after': '1' }) : NOTHING,
    );
    await search();
    expect(requests[1].at - requests[0].at).toBeGreaterThanOrEqual(1000);
  });

  it.each([
    ['seconds', '600'],
    ['a date', new Date(Date.now() + 3_600_000).toUTCString()],
  ])('fails at once on a long Retry-After in %s, and holds back the next caller', async (_, wait) => {
    const { search, requests } = await pubmed(() => new Reply(429, '', { 'retry-after': wait }));
    await expect(search()).rejects.toMatchObject(failure(/rate limit.*too long to wait/));
    await expect(search()).rejects.toMatchObject(failure(/too long to wait/));
    expect(requests).toHaveLength(1);
  });

  it('names a server that is down', async () => {
    const { search, close } = await pubmed(never);
    await close();
    await expect(search()).rejects.toMatchObject(failure(/could not be reached.*ECONNREFUSED/));
  });
});

describe('the circuit breaker', () => {
  it('opens after five failed calls, and closes when the source is back', async () => {
    let isWell = false;
    const { search, requests } = await pubmed(() => (isWell ? NOTHING : new Reply(500)));
    await Promise.allSettled(Array.from({ length: 5 }, () => search()));
    await expect(search()).rejects.toMatchObject(failure(/paused.*status 500/));
    expect(requests).toHaveLength(15);
    isWell = true;
    jest.spyOn(Date, 'now').mockReturnValue(Date.now() + 11_000);
    await expect(search()).resolves.toMatchObject({ total_count: 0 });
  });

  it('is not opened by bad queries', async () => {
    const { search, requests } = await pubmed(() => ({ esearchresult: { ERROR: 'Invalid query' } }));
    for (let call = 0; call < 7; call++)
      await expect(search()).rejects.toMatchObject(failure(/\(Invalid query\)/));
    expect(requests).toHaveLength(7);
  });
});

describe('bounds', () => {
  it('times out, and does not try again', async () => {
    const { search, paced } = await pubmed(never, { WARRANT_SOURCE_TIMEOUT_S: '0.05' });
    await expect(search()).rejects.toMatchObject(failure(/timed out after 0.05 s/));
    expect(paced).toHaveLength(1);
  });

  it('stops with the caller’s reason when cancelled', async () => {
    const caller = new AbortController();
    const { search } = await pubmed(() => (caller.abort('cancelled'), never()));
    await expect(search({ signal: caller.signal })).rejects.toBe('cancelled');
  });

  it('refuses an oversize reply', async () => {
    const { search } = await pubmed(() => ' '.repeat(33 * 1024 * 1024));
    await expect(search()).rejects.toMatchObject(failure(/over 32 MB/));
  });

  it('follows a redirect only within its host', async () => {
    const other = await serve(() => NOTHING);
    const away = await pubmed(() => new Reply(302, '', { location: other.url }));
    await expect(away.search()).rejects.toMatchObject(failure(/another host/));
    expect(other.requests).toEqual([]);
    const within = await pubmed(({ path }) =>
      path === '/new' ? NOTHING : new Reply(301, '', { location: '/new' }),
    );
    await expect(within.search()).resolves.toMatchObject({ total_count: 0 });
    const looping = await pubmed(() => new Reply(301, '', { location: '/again' }));
    await expect(looping.search()).rejects.toMatchObject(failure(/too many times/));
  });

  it('never contacts a source that is switched off', async () => {
    const { search, requests } = await pubmed(() => NOTHING, { WARRANT_SOURCES: 'none' });
    await expect(search()).rejects.toMatchObject(failure(/switched off/));
    expect(requests).toEqual([]);
  });

  it('sends the key, and hides it when the source echoes it', async () => {
    const echo = ({ query }) => new Reply(400, { error: `Bad key ${query.api_key}`, 'api-key': '192.0.2.1' });
    const { search } = await pubmed(echo, { PUBMED_API_KEY: 's3cret+key' });
    await expect(search()).rejects.toMatchObject({
      message: 'PubMed failed: it answered with status 400 (Bad key [key]).',
      cause: undefined,
    });
  });
});

it('caches answers for each tenant, and never a failure', async () => {
  const failsFirst = (_, count) => (count === 1 ? { esearchresult: { ERROR: 'Invalid query' } } : NOTHING);
  const { search, requests } = await pubmed(failsFirst, { WARRANT_SOURCE_CACHE_S: '60' });
  await expect(search()).rejects.toMatchObject({ code: 'source_failed' });
  expect(await search()).toEqual(await search());
  expect(requests).toHaveLength(2);
  await search({ tenant_id: 'tenant-b' });
  expect(requests).toHaveLength(3);
});
