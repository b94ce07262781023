import { Providers, readProviderSettings } from '../index.js';

const whyUnavailable = (env, name) =>
  new Providers(readProviderSettings(env), { pace: async () => {} }).whyUnavailable(name);

it('switches on the four keyless sources by default, and takes an empty value as unset', () => {
  const settings = readProviderSettings({ WARRANT_SOURCES: '', PUBMED_RATE: ' ', PUBMED_API_KEY: '' });
  expect(Object.keys(settings.endpoints)).toEqual(['pubmed', 'clinical_trials', 'openfda', 'ema']);
  expect(settings).toMatchObject({
    cacheSeconds: 60,
    endpoints: { pubmed: { perSecond: 2.7, apiKey: undefined } },
  });
});

it('raises the rate with a key, unless a rate is set', () => {
  expect(readProviderSettings({ PUBMED_API_KEY: 'k' }).endpoints.pubmed.perSecond).toBe(9);
  expect(readProviderSettings({ PUBMED_API_KEY: 'k', PUBMED_RATE: '0.5' }).endpoints.pubmed.perSecond).toBe(
    0.5,
  );
});

it.each(['http://127.0.0.1:9/a/b', 'http://127.0.0.1:9/a/b/'])('keeps the path of %s', (url) => {
  expect(readProviderSettings({ EMA_BASE_URL: url }).endpoints.ema.baseUrl).toBe('http://127.0.0.1:9/a/b/');
});

it.each([
  ['WARRANT_SOURCES', 'pubmed,scopus'],
  ['WARRANT_SOURCES', 'none,pubmed'],
  ['WARRANT_SOURCES', 'constructor'],
  ['PUBMED_RATE', '0'],
  ['OPENFDA_RATE', 'fast'],
  ['PUBMED_BASE_URL', 'localhost:80'],
  ['PUBMED_BASE_URL', 'http://me:secret@127.0.0.1/'],
  ['PUBMED_API_KEY', 'secret\nkey'],
  ['WARRANT_SOURCE_TIMEOUT_S', '-1'],
  ['WARRANT_SOURCE_CACHE_S', 'Infinity'],
])('refuses %s=%j, naming the variable and no secret', (variable, value) => {
  expect(() => readProviderSettings({ [variable]: value })).toThrow(
    expect.objectContaining({
      code: 'wrong_setting',
      message: expect.stringMatching(`^${variable}: must be (?!.*secret)`),
    }),
  );
});

it('says which variable would make a source available', () => {
  expect(whyUnavailable({ WARRANT_SOURCES: 'none' }, 'pubmed')).toMatch(/add pubmed to WARRANT_SOURCES\.$/);
  expect(whyUnavailable({}, 'patents')).toMatch(/WARRANT_SOURCES and set PATENTS_API_KEY/);
  expect(whyUnavailable({ WARRANT_SOURCES: 'web' }, 'web')).toMatch(/needs a key: set WEB_API_KEY/);
  expect(whyUnavailable({ WARRANT_SOURCES: 'Web, news', WEB_API_KEY: 'k' }, 'web')).toBeUndefined();
});
