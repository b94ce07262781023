import { Embedder, readEmbeddingSettings } from './index.js';
import { answers, startServer } from './server.fixture.js';

const backwards = (vectorOf) => (response, body) => {
  const data = body.input.map((text, index) => ({ index, embedding: vectorOf(text) }));
  answers(200, { data: data.reverse() })(response);
};

async function embed(texts, ...handlers) {
  const server = await startServer(...handlers);
  const embedder = new Embedder(
    readEmbeddingSettings({ OPENAI_BASE_URL: server.url, WARRANT_EMBEDDING_MODEL: 'e' }),
  );
  try {
    const vectors = await embedder.embed(texts);
    return {
      vectors: vectors.map((vector) => [...vector]),
      inputs: server.requests.map(({ body }) => body.input),
    };
  } finally {
    await embedder.close();
    server.close();
  }
}

it('batches, retries, and returns vectors in the order of the texts', async () => {
  const numbers = Array.from({ length: 40 }, (_, index) => index);
  const { vectors, inputs } = await embed(
    numbers.map(String),
    answers(503),
    backwards((text) => [Number(text)]),
  );
  expect(vectors).toEqual(numbers.map((number) => [number]));
  expect(inputs.map(({ length }) => length)).toEqual([32, 32, 8]);
});

it('embeds all of a long text, and sends no empty one', async () => {
  const long = '😀'.repeat(2000) + 'é'.repeat(3000);
  const { vectors, inputs } = await embed(
    [long, ''],
    backwards((text) => (text[0] === 'é' ? [0, 1] : [1, 0])),
  );
  expect(inputs).toEqual([['😀'.repeat(2000), 'é'.repeat(3000), '.']]);
  expect(vectors).toEqual([
    [expect.closeTo(0.8), expect.closeTo(0.6)],
    [1, 0],
  ]);
});

it.each([
  ['one vector for each text', answers(200, { data: [{ index: 0, embedding: [1] }] })],
  ['different lengths', backwards((text) => [...text].map(() => 1))],
  ['context length', answers(200, { error: { message: 'Over the context length' } })],
])('fails on a wrong reply: %s', async (cause, handler) => {
  await expect(embed(['a', 'bb'], handler)).rejects.toMatchObject({
    code: 'model_failed',
    message: expect.stringContaining(cause),
  });
});
