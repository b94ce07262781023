import { checkRetractions } from './index.js';
import { Reply, withSources } from './loopback.fixture.js';
import { article, articleSet, doi, hits, link } from './pubmed/records.fixture.js';

const RECORDS = {
  1: article(1, { inCitation: link('RetractionIn', 9) }),
  2: article(2, { ids: doi('10.1000/Sound') }),
};

const pubmed = ({ query }) =>
  query.term ? hits(['2']) : articleSet(...query.id.split(',').map((id) => RECORDS[id] ?? ''));

it('answers in order from PubMed, and leaves what it does not hold unknown', async () => {
  const { context } = await withSources('pubmed', pubmed);
  const references = [
    { doi: 'https://doi.org/10.1000/SOUND' },
    { pmid: '1' },
    { pmid: '3' },
    { doi: '10.1000/other' },
    { pmid: '1,2' },
  ];
  const checks = await checkRetractions(references, context);
  expect(checks.map(({ retracted }) => retracted)).toEqual([false, true, null, null, null]);
  expect(checks[1].detail).toMatch(/PMID 9/);
});

it('believes Crossref’s retraction over PubMed’s silence, wherever it is listed', async () => {
  const updates = [
    { DOI: '10.1000/fix', type: 'correction' },
    { DOI: '10.1000/notice', type: 'retraction', updated: { 'date-parts': [[2021, 3, 4]] } },
  ];
  const { context } = await withSources('pubmed,crossref', (request) =>
    request.path === '/crossref/works/10.1000%2Fsound'
      ? { message: { DOI: '10.1000/sound', 'updated-by': updates } }
      : pubmed(request),
  );
  expect(await checkRetractions([{ doi: '10.1000/sound' }], context)).toEqual([
    {
      retracted: true,
      detail: 'A correction was published: doi 10.1000/fix. Retracted on 2021-03-04: doi 10.1000/notice.',
    },
  ]);
});

it.each([
  ['crossref', new Reply(404, 'Resource not found.'), /^Not found/],
  ['crossref', new Reply(403), /^Crossref failed/],
  ['pubmed', new Reply(403), /^PubMed failed/],
  ['none', undefined, /WARRANT_SOURCES/],
])('never takes unknown for not retracted (%s, %#)', async (names, reply, detail) => {
  const { context } = await withSources(names, () => reply);
  expect(await checkRetractions([{ doi: '10.1000/x' }], context)).toEqual([
    { retracted: null, detail: expect.stringMatching(detail) },
  ]);
});
