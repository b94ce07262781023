import { Reply, linesOf, withSources } from '../loopback.fixture.js';

const patents = (answer) => withSources('patents', answer, { PATENTS_API_KEY: 'patent-key' });

it('searches titles for plain words, and tells a grant from an application', async () => {
  const bag = [
    {
      applicationNumberText: '1',
      applicationMetaData: { inventionTitle: 'Inhaler', patentNumber: '99', grantDate: '2020-01-02' },
    },
    { applicationNumberText: '2' },
  ];
  const { run, requests } = await patents(({ query }) => ({
    count: 2,
    patentFileWrapperDataBag: [bag[query.offset]],
  }));
  const { findings } = await run('patent_search', { query: 'dry) OR (*inhaler', date_to: '2020' });
  expect(requests[0].headers['x-api-key']).toBe('patent-key');
  expect(requests[0].query.q).toBe(
    'applicationMetaData.inventionTitle:("dry" AND "or" AND "inhaler") AND applicationMetaData.filingDate:[1790-01-01 TO 2020-12-31]',
  );
  expect(findings.map((finding) => linesOf(finding).at(-1))).toEqual([
    'US patent application 1 was granted as US patent 99 on 2020-01-02.',
    'US patent application 2 is not listed as granted.',
  ]);
});

it('takes its 404 for no match', async () => {
  const { run } = await patents(() => new Reply(404, { errorDetails: 'No matching records found' }));
  expect(await run('patent_search', { query: 'x' })).toMatchObject({ findings: [], total_count: 0 });
});
