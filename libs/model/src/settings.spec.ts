import { readEmbeddingSettings, readModelSettings } from './index.js';

const local = { OPENAI_BASE_URL: 'http://localhost:8080/v1', WARRANT_MODEL: 'main' };

it.each([
  {},
  { OPENAI_API_KEY: 'stray' },
  { OPENAI_BASE_URL: '', WARRANT_MODEL: ' ' },
  { OPENAI_BASE_URL: local.OPENAI_BASE_URL, WARRANT_EMBEDDING_MODEL: 'vectors' },
])('chooses extractive mode for %j', (environment) => {
  expect(readModelSettings(environment)).toBeUndefined();
});

it('needs no key for a local server, and fills unset tiers with the standard model', () => {
  expect(readModelSettings({ ...local, WARRANT_MODEL_FAST: 'small', WARRANT_MODEL_DEEP: '' })).toEqual({
    baseUrl: local.OPENAI_BASE_URL,
    timeoutMs: 120_000,
    queueMs: 1_800_000,
    outageMs: 120_000,
    prices: expect.objectContaining({ fast: { prompt: 2.5, completion: 10 } }),
    models: { fast: 'small', standard: 'main', deep: 'main' },
    contextTokens: 64_000,
    json: 'schema',
  });
});

it('reads the embedding model apart from the chat model', () => {
  expect(readEmbeddingSettings(local)).toBeUndefined();
  expect(readEmbeddingSettings({ WARRANT_EMBEDDING_MODEL: 'vectors', OPENAI_API_KEY: 'secret' })).toEqual({
    baseUrl: 'https://api.openai.com/v1',
    apiKey: 'secret',
    timeoutMs: 120_000,
    queueMs: 1_800_000,
    outageMs: 120_000,
    model: 'vectors',
  });
  expect(() => readEmbeddingSettings({ WARRANT_EMBEDDING_MODEL: 'vectors' })).toThrow(
    'WARRANT_EMBEDDING_MODEL',
  );
});

it.each([
  ['WARRANT_MODEL', ''],
  ['OPENAI_BASE_URL', ''],
  ['OPENAI_BASE_URL', 'localhost:8080'],
  ['OPENAI_BASE_URL', 'no address'],
  ['OPENAI_BASE_URL', 'http://me:secret@localhost/v1'],
  ['OPENAI_API_KEY', 'secret\nsecret'],
  ['WARRANT_MODEL_TIMEOUT_S', 'soon'],
  ['WARRANT_MODEL_CONTEXT_TOKENS', '0'],
  ['WARRANT_MODEL_JSON', 'yes'],
])('names %s when it is %j', (name, value) => {
  const read = () => readModelSettings({ ...local, [name]: value });
  expect(read).toThrow(
    expect.objectContaining({ code: 'wrong_setting', message: expect.stringContaining(name) }),
  );
  expect(read).not.toThrow('secret');
});
