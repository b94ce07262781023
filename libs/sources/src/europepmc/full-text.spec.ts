import { Reply, linesOf, withSources } from '../loopback.fixture.js';
import { article, articleSet, hits } from '../pubmed/records.fixture.js';

const JATS = `<article><body><p>It was seen in 20<sup><xref ref-type="bibr">3</xref></sup> wards.</p>
  <sec><title>Results</title><p>Two harms:<list><list-item><p>rash</p></list-item></list>
    <table-wrap><label>Table 1</label><caption><p>Harms</p></caption>
    <table><thead><tr><th>Harm</th><th>Drug</th></tr></thead><tbody><tr><td>Rash</td><td>4%</td></tr></tbody></table></table-wrap></p>
    <sec><title>Children</title><p>None.</p></sec></sec></body>
  <back><ref-list><ref><element-citation><source>J Test</source><year>2001</year></element-citation></ref></ref-list></back></article>`;

async function search(fullText, names = 'pubmed,europepmc') {
  const record = article(1, { ids: '<ArticleId IdType="pmc">PMC5</ArticleId>' });
  const answers = {
    '/pubmed/esearch.fcgi': hits(['1']),
    '/pubmed/efetch.fcgi': articleSet(record),
    '/europepmc/PMC5/fullTextXML': fullText,
  };
  const { run, requests } = await withSources(names, ({ path }) => answers[path]);
  const { findings, detail } = await run('pubmed_search', { query: 'x' });
  return { finding: findings[0], detail, requests };
}

it('adds the body by section, with tables, and references kept apart', async () => {
  const { finding } = await search(JATS);
  expect(finding.source.facts.abstract_only).toBe(false);
  expect(finding.source.blocks.map(({ role, text }) => `${role}: ${text}`)).toEqual([
    'heading: Paper 1.',
    'heading: Main text',
    'paragraph: It was seen in 20 [3] wards.',
    'heading: Results',
    'paragraph: Two harms:',
    'list_item: rash',
    'heading: Table 1 Harms',
    'table_header: Harm | Drug',
    'table_row: Rash | 4%',
    'heading: Children',
    'paragraph: None.',
    'heading: References',
    'reference: J Test 2001',
  ]);
});

it('keeps the abstract quietly when the paper is not open access, and says so when the look-up fails', async () => {
  const closed = await search(new Reply(404));
  expect([closed.finding.source.facts.abstract_only, closed.detail]).toEqual([true, undefined]);
  const failed = await search(new Reply(403));
  expect([linesOf(failed.finding), failed.detail]).toEqual([
    ['Paper 1.'],
    expect.stringMatching(/Europe PMC failed/),
  ]);
});

it('is not asked when switched off', async () => {
  const { requests } = await search(JATS, 'pubmed');
  expect(requests.map(({ path }) => path)).toEqual(['/pubmed/esearch.fcgi', '/pubmed/efetch.fcgi']);
});
