import { countAdverseEventReports, countPapers } from '../index.js';
import { Reply, withSources } from '../loopback.fixture.js';

const YEAR = new Date().getUTCFullYear();

describe('papers', () => {
  it('are counted for each finished year, from the first that has one', async () => {
    const { context, requests } = await withSources('pubmed', ({ query }) => {
      const count = { [YEAR - 3]: 4, [YEAR - 1]: 9 }[query.mindate.slice(0, 4)] ?? 0;
      return {
        esearchresult: {
          count: String(count),
          idlist: [],
          errorlist: { phrasesnotfound: count ? [] : ['gout'] },
        },
      };
    });
    const { counts, detail } = await countPapers({ query: 'gout', from_year: YEAR - 5 }, context);
    expect(counts).toEqual([
      [`${YEAR - 3}`, 4],
      [`${YEAR - 2}`, 0],
      [`${YEAR - 1}`, 9],
    ]);
    expect(detail).toBeUndefined();
    expect(requests.at(-1).query).toMatchObject({
      retmax: '0',
      mindate: `${YEAR - 1}/01/01`,
      maxdate: `${YEAR - 1}/12/31`,
    });
  });

  it('carry a warning when PubMed dropped a term', async () => {
    const esearchresult = { count: '5', idlist: [], errorlist: { phrasesnotfound: ['zorv'] } };
    const { context } = await withSources('pubmed', () => ({ esearchresult }));
    const { facts } = await countPapers({ query: 'zorv gout', from_year: YEAR - 2 }, context);
    expect(facts.caveats).toContainEqual(expect.stringContaining('did not find "zorv"'));
  });

  it('are never zero for a year that failed', async () => {
    const { context } = await withSources('pubmed', () => new Reply(400));
    await expect(countPapers({ query: 'gout' }, context)).rejects.toMatchObject({ code: 'source_failed' });
  });
});

it.each([
  ['0514', [3, 0, 5, 0]],
  ['0531', [3, 0, 5, 0, 7]],
  ['0630', [3, 0, 5, 0, 7, 0]],
])('counts reports by month, to the last that FAERS had finished on %s', async (end, expected) => {
  const days = (counts) => ({
    results: Object.entries(counts).map(([day, count]) => ({ time: `${YEAR - 1}${day}`, count })),
  });
  const { context, requests } = await withSources('openfda', ({ query }) =>
    days(
      query.search.includes('zorvatide') ? { '0102': 1, '0130': 2, '0301': 5, '0510': 7 } : { [end]: 900 },
    ),
  );
  const { counts, facts } = await countAdverseEventReports({ drug: 'zorvatide', reaction: 'rash"' }, context);
  expect(counts).toEqual(expected.map((count, month) => [`${YEAR - 1}-0${month + 1}`, count]));
  expect(facts.caveats[0]).toContain('Counts are not rates');
  expect(requests.map(({ query }) => query.search).join()).toContain(
    ') AND patient.reaction.reactionmeddrapt:"rash" AND receivedate:[',
  );
});
