import { addDocument, eventually, runMission, Warrant } from '@warrant/testing';
import { collectionOf, remove, search, watchedTenant } from './documents.fixture.js';

const FACT = 'Zorvex cleared the rash in 12 of 20 adults.';
const NOTHING = { documents: 0, records: 0, passages: 0, postings: 0, blobs: 0 };

describe('on real servers', () => {
  let warrant, client, stored;
  beforeAll(async () => (warrant = await Warrant.start({ topology: 'servers' })));
  beforeEach(async () => ({ client, stored } = await watchedTenant(warrant)));
  afterAll(() => warrant.stop());

  const partlyIndexed = () =>
    eventually('some records to be stored', async () => (await stored()).records > 0);

  it('takes the same file as one document, also when it comes many times at once', async () => {
    const copies = await Promise.all(
      ['a', 'b', 'c', 'd', 'e', 'f'].map((name) => addDocument(client, `${name}.txt`, FACT)),
    );
    copies.push(await addDocument(client, 'later.txt', FACT));
    expect(new Set(copies.map(({ document_id }) => document_id)).size).toBe(1);
    expect((await search(client, 'zorvex')).results).toHaveLength(1);
    expect(await stored()).toMatchObject({ documents: 1, records: 1 });
  });

  it("reads one tenant's file ahead of another's long list", async () => {
    const [busy, collection] = [await warrant.tenant(), collectionOf(300)];
    const names = Array.from({ length: 30 }, (_, index) => `${index}.jsonl`);
    const list = await Promise.all(
      names.map((name, index) => busy.upload(name, collection + '\n'.repeat(index))),
    );
    await addDocument(client, 'a.txt', FACT);
    const { items: documents } = await busy.json('GET', '/api/documents');
    // In order of arrival, only the file beside it could be unread.
    expect(documents.filter(({ status }) => status === 'processing').length).toBeGreaterThan(1);
    await Promise.all(list.map((document) => remove(busy, document)));
  });

  it('does not pass off a text as the table that the same file would be', async () => {
    const file = `arm,result\nA,${FACT}`;
    const text = await addDocument(client, 'a.txt', file);
    await expect(client.upload('a.csv', file)).rejects.toMatchObject({
      status: 422,
      message: expect.stringMatching(/"a\.txt"\. Delete .* csv/),
    });
    expect((await search(client, 'zorvex')).results).toMatchObject([{ document_id: text.document_id }]);
    await remove(client, text);
    expect(await addDocument(client, 'a.csv', file)).toMatchObject({ name: 'a.csv', status: 'ready' });
  });

  it("takes PubMed's .txt and the same file as .nbib as one list of references", async () => {
    const file = `PMID- 1\nTI  - ${FACT}\n\nPMID- 2\nTI  - Another trial.\n`;
    const text = await addDocument(client, 'a.txt', file);
    expect(text.records).toBe(2);
    expect(await addDocument(client, 'a.nbib', file)).toEqual(text);
  });

  it('reads afresh a file that failed under the wrong name', async () => {
    const failed = await addDocument(client, 'a.pdf', FACT);
    expect(failed.status).toBe('failed');
    const again = await Promise.all([1, 2, 3].map(() => addDocument(client, 'a.txt', FACT)));
    for (const document of again)
      expect(document).toMatchObject({ document_id: failed.document_id, status: 'ready' });
    expect((await search(client, 'zorvex')).results).toHaveLength(1);
  });

  it('drops a deleted document from search at once, and keeps nothing of it', async () => {
    const document = await addDocument(client, 'a.csv', `arm,result\nA,${FACT}`);
    expect((await search(client, 'zorvex')).status).toBe('ok');
    await remove(client, document);
    expect((await search(client, 'zorvex')).status).toBe('empty');
    expect(await stored()).toEqual(NOTHING);
    await expect(remove(client, document)).rejects.toMatchObject({ status: 404 });
  });

  it('keeps nothing of a file that it refuses', async () => {
    await expect(client.upload('a.exe', FACT)).rejects.toMatchObject({ status: 415 });
    expect(await stored()).toEqual(NOTHING);
  });

  it('keeps the records that another document shares', async () => {
    const first = await addDocument(client, 'a.jsonl', collectionOf(3));
    const { document_id } = await addDocument(client, 'a.jsonl', collectionOf(2));
    await remove(client, first);
    expect((await search(client, 'zorvex')).results).toMatchObject([{ document_id }, { document_id }]);
  });

  it('deletes a document that is being read, and takes it again at once', async () => {
    const file = collectionOf(5_000);
    const first = await client.upload('a.jsonl', file);
    await partlyIndexed();
    await remove(client, first);
    const second = await addDocument(client, 'a.jsonl', file);
    expect((await search(client, 'zorvex')).total_count).toBe(5_000);
    await remove(client, second);
    expect(await stored()).toEqual(NOTHING);
  });

  it('loses nothing of a file that is sent again while it is being deleted', async () => {
    // Padding makes a file of several parts, which gives the deletion time to take one that was just stored.
    const file = collectionOf(150) + ' '.repeat(3_000_000);
    let document = await addDocument(client, 'a.jsonl', file);
    for (let round = 0; round < 12; round++) {
      const sending = client.upload('a.jsonl', file);
      await new Promise((resolve) => setTimeout(resolve, round * 5));
      await remove(client, document);
      const { document_id } = await sending;
      document = await (document_id === document.document_id
        ? addDocument(client, 'a.jsonl', file)
        : client.whenRead(document_id));
      expect(document).toMatchObject({ status: 'ready' });
      expect((await search(client, 'zorvex', { max_results: 200 })).results).toHaveLength(150);
    }
  });

  it("still opens a released report's sources after their document is deleted", async () => {
    const document = await addDocument(client, 'a.txt', FACT);
    const { session_id } = await runMission(client, { goal: 'Does zorvex clear the rash?' });
    await remove(client, document);
    // A new process has nothing cached.
    await warrant.crash();
    const [{ source_id, start, end, quote }] = (await client.report(session_id)).claims[0].citations;
    expect((await client.source(session_id, source_id)).text.slice(start, end)).toBe(quote);
  });

  it('resumes after kill -9 in the middle of reading, and stores nothing twice', async () => {
    const file = collectionOf(8_000);
    const { document_id } = await client.upload('a.jsonl', file);
    await partlyIndexed();
    await warrant.processes.all.stop('SIGKILL');
    expect((await stored()).passages).toBeLessThan(8_000);
    await warrant.processes.all.start();
    expect(await client.whenRead(document_id)).toMatchObject({ status: 'ready', records: 8_000 });

    const unbroken = await watchedTenant(warrant);
    await addDocument(unbroken.client, 'a.jsonl', file);
    expect(await stored()).toEqual(await unbroken.stored());
    const ranking = async (asker) =>
      (await search(asker, 'zorvex cohort7999')).results.map(({ score }) => score);
    expect(await ranking(client)).toEqual(await ranking(unbroken.client));
  });
});

it('resumes after kill -9 on the embedded database, whose queue dies with it', async () => {
  const warrant = await Warrant.start({ topology: 'embedded' });
  try {
    const client = await warrant.tenant();
    const { document_id } = await client.upload('a.jsonl', collectionOf(8_000));
    const progress = async () => (await client.json('GET', `/api/documents/${document_id}`)).progress;
    await eventually('indexing to start', async () => (await progress()) > 0.5);
    await warrant.crash();
    expect(await client.whenRead(document_id)).toMatchObject({ status: 'ready', records: 8_000 });
    expect((await search(client, 'zorvex')).total_count).toBe(8_000);
  } finally {
    await warrant.stop();
  }
});

it.each([
  ['WARRANT_PARSE_SECONDS', '5'],
  ['WARRANT_PARSE_MEGABYTES', '96'],
])('stops a reading at %s, and goes on to the next file', async (setting, value) => {
  const warrant = await Warrant.start({ topology: 'servers', env: { [setting]: value } });
  try {
    const client = await warrant.tenant();
    expect(await addDocument(client, 'heavy.csv', `a,b\n${'x,1\n'.repeat(4_000_000)}`)).toMatchObject({
      status: 'failed',
      error: expect.stringContaining(setting),
    });
    expect(await addDocument(client, 'light.txt', FACT)).toMatchObject({ status: 'ready' });
  } finally {
    await warrant.stop();
  }
});
