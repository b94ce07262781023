import { addDocument, runMission, Warrant } from '@warrant/testing';
import { docxOf, jsonLines, pdfOf, pptxOf, risOf, search, xlsxOf } from './documents.fixture.js';

const FACT = 'Zorvex cleared the rash in 12 adults.';
const OTHER = 'Nine sites took part.';

let warrant, client;
beforeAll(async () => (warrant = await Warrant.start({ topology: 'embedded' })));
beforeEach(async () => (client = await warrant.tenant()));
afterAll(() => warrant.stop());

const textOf = async ({ document_id }) => {
  const headers = { authorization: `Bearer ${client.connection.key}` };
  return (await fetch(`${warrant.url}/api/documents/${document_id}/text`, { headers })).text();
};

describe('an upload is found at its place', () => {
  const rows = [
    ['Arm', 'Result'],
    ['A', OTHER],
    ['B', FACT],
  ];
  const inRow = (place) => ({
    rows: expect.arrayContaining([{ row: 3, header: 'Arm | Result', text: `B | ${FACT}`, ...place }]),
  });

  it.each([
    ['a.pdf', () => pdfOf([OTHER, FACT]), { page: 2 }],
    ['a.docx', () => docxOf(FACT), { page: null }],
    ['a.pptx', () => pptxOf([OTHER, FACT]), { slide: 2 }],
    ['a.xlsx', () => xlsxOf('Arms', rows), inRow({ sheet: 'Arms' })],
    ['a.csv', () => rows.map((row) => row.join(',')).join('\r\n'), inRow()],
    ['a.tsv', () => rows.map((row) => row.join('\t')).join('\n'), inRow()],
    ['a.html', () => `<title>Trial</title><p>${FACT}</p>`, { title: 'Trial' }],
    ['a.md', () => `# Trial\n\n${FACT}`, { title: 'Trial' }],
    ['A.TXT', () => FACT, { external_id: null }],
    [
      'a.jsonl',
      () =>
        jsonLines([
          { _id: 'x', text: OTHER },
          { _id: 'y', text: FACT },
        ]),
      { external_id: 'y' },
    ],
    [
      'a.ris',
      () => risOf([{ title: 'Trial', doi: '10.1000/a', abstract: FACT }]),
      { identifiers: { doi: '10.1000/a' } },
    ],
    ['a.bib', () => `@article{okoro, title={Trial}, abstract={${FACT}}}`, { external_id: 'okoro' }],
    ['a.nbib', () => `PMID- 71\nTI  - Trial\nAB  - ${FACT}\n`, { identifiers: { pmid: '71' } }],
  ])('%s', async (name, content, place) => {
    const document = await addDocument(client, name, await content());
    expect(document).toMatchObject({ status: 'ready', progress: 1 });
    const { document_id } = document;
    expect((await search(client, 'zorvex rash')).results).toMatchObject([
      { document_id, text: expect.stringContaining(FACT), retracted: null, ...place },
    ]);
    expect(await textOf(document)).toContain(FACT);
  });
});

describe('a file that cannot be read', () => {
  it.each([
    ['corrupt.pdf', async () => (await pdfOf([FACT])).slice(0, 200), /corrupt/],
    ['corrupt.docx', async () => (await docxOf(FACT)).subarray(0, 900), /corrupt/],
    ['locked.pdf', () => pdfOf([FACT], { encrypted: true }), /encrypted/],
    ['scan.pdf', () => pdfOf(['', '']), /no text layer/],
    ['long.pdf', () => pdfOf(Array(5_001).fill('')), /5001 pages/],
    ['empty.txt', () => '', /empty/],
    ['broken.jsonl', () => '{"_id":"1","text":"Fine."}\n{"_id":', /line 2/i],
  ])('%s fails alone, with the cause', async (name, content, cause) => {
    const [bad, good] = await Promise.all([
      addDocument(client, name, await content()),
      addDocument(client, 'good.txt', FACT),
    ]);
    expect(bad).toMatchObject({ status: 'failed', error: expect.stringMatching(cause) });
    expect(await search(client, 'zorvex')).toMatchObject({
      results: [{ document_id: good.document_id }],
      detail: `"${name}" could not be read, and was not searched.`,
    });
  });

  it('is refused at once for its size or its type', async () => {
    await expect(client.upload('big.txt', Buffer.alloc(101 * 2 ** 20, 'a'))).rejects.toMatchObject({
      status: 413,
      message: expect.stringContaining('100 MB'),
    });
    await expect(client.upload('a.exe', FACT)).rejects.toMatchObject({ status: 415 });
    expect((await client.json('GET', '/api/documents')).items).toEqual([]);
  });
});

it('names one scanned page among ten, in the document and in the gaps of a report', async () => {
  const organs = ['skin', 'liver', 'heart', '', 'lungs', 'kidneys', 'eyes', 'joints', 'nerves', 'gut'];
  const pages = organs.map(
    (organ) => organ && `Zorvex did no harm to the ${organ} of the adults who took it.`,
  );
  expect(await addDocument(client, 'mixed.pdf', await pdfOf(pages))).toMatchObject({
    status: 'ready',
    pages: 10,
    unread_pages: [4],
  });
  const { session_id } = await runMission(client, { goal: 'What harm does zorvex do?' });
  expect((await client.report(session_id)).gaps.map(({ detail }) => detail)).toContainEqual(
    expect.stringContaining('"mixed.pdf" has no text layer on page 4'),
  );
});

it('carries NUL bytes and broken surrogates through upload, search and report', async () => {
  const dirty = { _id: 'a\0\ud800', title: 'Zorvex\0 trial \udc00', text: `${FACT} It\0 was \ud83d safe.` };
  expect(await addDocument(client, 'dirty\0.jsonl', jsonLines([dirty]))).toMatchObject({ status: 'ready' });
  expect(await addDocument(client, 'dirty.txt', `${OTHER}\0 ${FACT}`)).toMatchObject({ status: 'ready' });

  const { results } = await search(client, 'zorvex\0 \ud800');
  expect(results).toHaveLength(2);
  for (const { text } of results) expect(text).toBe(text.replaceAll('\0', '').toWellFormed());
  const { session_id, ending } = await runMission(client, { goal: 'Does zorvex clear the rash?' });
  expect(ending.status).toBe('complete');
  expect((await client.report(session_id)).claims).not.toEqual([]);
});

it('reads a 19 MB table to its last row, showing progress', async () => {
  const note =
    'seen at the clinic and sent home the same day with no change of dose and a date for the next visit';
  const rows = Array.from({ length: 175_000 }, (_, index) => `s${index},${index % 90},${note}`);
  const csv = ['subject,age,note', ...rows].join('\n');
  expect(csv.length).toBeGreaterThan(19e6);

  const shown = [];
  const { document_id } = await client.upload('visits.csv', csv);
  const document = await client.whenRead(document_id, ({ progress }) => shown.push(progress));
  expect(document.status).toBe('ready');
  expect(shown).toEqual(shown.toSorted((one, other) => one - other));
  expect(shown.some((progress) => progress > 0 && progress < 1)).toBe(true);
  const [found] = (await search(client, 's174999')).results;
  expect(found.rows.at(-1)).toEqual({
    row: 175_001,
    header: 'subject | age | note',
    text: `s174999 | 39 | ${note}`,
  });
}, 120_000);

it("gives a table to the statistics tool, and to no other tenant's call", async () => {
  const table = await xlsxOf('Weights', [
    ['Subject', 'Weight'],
    ['A', 60],
    ['B', 70],
    ['C', 80],
  ]);
  const { document_id } = await addDocument(client, 'weights.xlsx', table);
  const input = { method: 'describe', document_id, values: 'weight' };
  expect((await client.callTool('statistical_analysis', input)).results).toMatchObject([
    { n: 3, mean: 70, sd: 10 },
  ]);
  await expect((await warrant.tenant()).callTool('statistical_analysis', input)).rejects.toMatchObject({
    status: 404,
  });
});
