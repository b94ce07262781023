import { linesOf, withSources } from '../loopback.fixture.js';

it('reads excerpts, drops what is no web address, and knows a paper’s own page', async () => {
  const results = [
    { url: 'javascript:alert(1)', title: 'Not a page' },
    { url: 'https://www.example.org/a', title: 'A\u0000 page', content: 'One. [...] Two.' },
    { url: 'https://pubmed.ncbi.nlm.nih.gov/12/', title: 'Paper', content: null },
    { url: 'https://doi.org/10.1000%2FABC' },
  ];
  const { run, requests } = await withSources('web', () => ({ results }), { WEB_API_KEY: 'web-key' });
  const { findings } = await run('web_search', { query: 'a "b"' });
  expect(requests).toMatchObject([
    {
      path: '/web/search',
      headers: { authorization: 'Bearer web-key' },
      json: { query: 'a "b"', topic: 'general' },
    },
  ]);
  expect(linesOf(findings[0])).toEqual(['A page', 'One.', 'Two.']);
  expect(findings.map(({ source }) => source.identifiers)).toEqual([
    {},
    { pmid: '12' },
    { doi: '10.1000/abc' },
  ]);
});

it('dates news, and sends a lone end date', async () => {
  const results = [{ url: 'https://example.org/n', published_date: 'Tue, 05 Mar 2024 23:30:00 GMT' }];
  const { run, requests } = await withSources('news', () => ({ results }), { NEWS_API_KEY: 'news-key' });
  const { findings } = await run('news_search', { query: 'x', date_to: '2024-04' });
  expect(requests[0].json).toEqual({
    query: 'x',
    max_results: 20,
    topic: 'news',
    search_depth: 'basic',
    end_date: '2024-04-30',
  });
  expect(findings[0].source.facts).toMatchObject({ published: '2024-03-05', venue: 'example.org' });
});
