import { addDocument, eventually, serveLoopback, Warrant } from '@warrant/testing';
import { collectionOf, jsonLines, remove, search } from './documents.fixture.js';

const LIBRARY = jsonLines([
  { _id: 'heart', title: 'Trial', text: 'Myocardial infarction was rarer on zorvex.' },
  { _id: 'kidney', title: 'Trial', text: 'Renal failure was rarer on placebo.' },
  { _id: 'skin', title: 'Trial', text: 'Rashes were common, and the rash itched.' },
]);

const idsOf = ({ results }) => results.map(({ external_id }) => external_id);

let warrant, client;

describe('by keywords', () => {
  beforeAll(async () => (warrant = await Warrant.start({ topology: 'servers' })));
  beforeEach(async () => (client = await warrant.tenant()));
  afterAll(() => warrant.stop());

  it("is not moved by another tenant's documents, and cannot be pointed at them", async () => {
    await addDocument(client, 'a.jsonl', LIBRARY);
    const alone = await search(client, 'zorvex rash');
    expect(idsOf(alone)).toEqual(['skin', 'heart']);
    const { document_id } = await addDocument(await warrant.tenant(), 'b.jsonl', collectionOf(200));
    expect(await search(client, 'zorvex rash')).toEqual(alone);
    expect(await search(client, 'zorvex', { document_ids: [document_id] })).toMatchObject({
      status: 'empty',
      detail: 'The library does not hold 1 of the documents that were named.',
    });
  });

  it('keeps to the documents that are named, and says how many matched in all', async () => {
    await addDocument(client, 'a.jsonl', LIBRARY);
    const { document_id } = await addDocument(client, 'b.jsonl', collectionOf(30));
    expect(await search(client, 'zorvex', { document_ids: [document_id], max_results: 2 })).toMatchObject({
      results: [{ document_id }, { document_id }],
      total_count: 30,
    });
  });

  it('tells an empty library from a query that matches nothing', async () => {
    expect(await search(client, 'gout')).toMatchObject({ status: 'empty', detail: 'The library is empty.' });
    await addDocument(client, 'a.jsonl', LIBRARY);
    for (const query of ['gout', 'the of', `'); --`])
      expect(await search(client, query)).toEqual({ status: 'empty', results: [], total_count: 0 });
  });
});

describe('with an embedding model', () => {
  /** Each model has an axis for each meaning that it knows. */
  const MEANINGS = {
    small: [/myocardial|heart/i, /renal|kidney/i],
    large: [/rash|skin/i, /renal|kidney/i, /myocardial|heart/i],
  };
  let server, env, isDown;

  beforeAll(async () => {
    server = await serveLoopback((_request, body, response) => {
      if (isDown) return response.writeHead(503).end();
      const { model, input } = JSON.parse(body);
      const data = input.map((text, index) => ({
        index,
        embedding: MEANINGS[model].map((axis) => Number(axis.test(text))),
      }));
      return response.writeHead(200, { 'content-type': 'application/json' }).end(JSON.stringify({ data }));
    });
    env = { OPENAI_BASE_URL: `${server.url}/v1`, WARRANT_EMBEDDING_MODEL: 'small' };
    warrant = await Warrant.start({ topology: 'servers', env });
  });
  beforeEach(async () => {
    isDown = false;
    client = await warrant.tenant();
  });
  afterAll(() => Promise.all([warrant.stop(), server.close()]));

  const onceEmbedded = (asker, query) =>
    eventually('the library to be embedded', async () => {
      const reply = await search(asker, query);
      return !reply.detail && reply;
    });

  it('finds a passage that shares no word with the query, beside those that do', async () => {
    await addDocument(await warrant.tenant(), 'foreign.txt', 'The heart stopped.');
    const document = await addDocument(client, 'a.jsonl', LIBRARY);
    expect(idsOf(await onceEmbedded(client, 'heart attack'))).toEqual(['heart']);
    expect(idsOf(await search(client, 'kidney itch')).sort()).toEqual(['kidney', 'skin']);
    await remove(client, document);
    expect((await search(client, 'heart attack')).status).toBe('empty');
  });

  it('answers by keywords while the server is down, says so, and catches up', async () => {
    await addDocument(client, 'a.jsonl', LIBRARY);
    await onceEmbedded(client, 'heart attack');
    isDown = true;
    const keywordsOnly = {
      results: [{ external_id: 'heart' }],
      detail: expect.stringMatching(/only keywords/i),
    };
    expect(await search(client, 'zorvex')).toMatchObject(keywordsOnly);
    const later = await addDocument(
      client,
      'b.jsonl',
      jsonLines([{ _id: 'later', title: 'Trial', text: 'Renal cysts grew.' }]),
    );
    expect(later.status).toBe('ready');
    expect(await search(client, 'zorvex')).toMatchObject(keywordsOnly);
    isDown = false;
    expect(idsOf(await onceEmbedded(client, 'kidney')).sort()).toEqual(['kidney', 'later']);
  });

  it('embeds the library again when the model is changed', async () => {
    await addDocument(client, 'a.jsonl', LIBRARY);
    expect(idsOf(await onceEmbedded(client, 'skin'))).toEqual([]);
    await warrant.processes.all.stop();
    const changed = await Warrant.start({
      topology: 'servers',
      env: { ...env, ...warrant.sandbox.env, WARRANT_EMBEDDING_MODEL: 'large' },
    });
    try {
      const asker = changed.clientFor(client.connection.key);
      expect(idsOf(await onceEmbedded(asker, 'skin'))).toEqual(['skin']);
      expect(idsOf(await search(asker, 'heart attack'))).toEqual(['heart']);
    } finally {
      await changed.stop();
      await warrant.processes.all.start();
    }
  });
});
