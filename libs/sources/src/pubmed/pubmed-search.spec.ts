import { Reply, linesOf, withSources } from '../loopback.fixture.js';
import { article, articleSet, doi, hits, link, typed } from './records.fixture.js';

const pubmed = (found, records) =>
  withSources('pubmed', ({ path }) => (path === '/pubmed/esearch.fcgi' ? found : records));

async function read(record) {
  const { run } = await pubmed(hits(['1']), articleSet(record));
  return (await run('pubmed_search', { query: 'x' })).findings[0];
}

describe('a record', () => {
  it('becomes a source with its labelled parts, facts and own identifiers', async () => {
    const { source } = await read(
      article(1, {
        title: 'Vitamin K<sub>2</sub> &amp; <i>bone</i>.',
        inArticle: `<Journal><JournalIssue><Volume>4</Volume><PubDate><Year>2020</Year><Month>Feb</Month></PubDate></JournalIssue>
          <ISOAbbreviation>J Test</ISOAbbreviation></Journal>
          <Abstract><AbstractText Label="AIM">To test &#x3b2;.</AbstractText>
          <AbstractText Label="RESULTS">Counts fell to 3 x 10<sup>9</sup>/L (p &lt; .05).</AbstractText></Abstract>
          <AuthorList><Author><LastName>Example</LastName><Initials>AB</Initials></Author>
          <Author><CollectiveName>Bone Group</CollectiveName></Author></AuthorList>
          ${typed('Journal Article', 'Clinical Trial', 'Randomized Controlled Trial')}`,
        inCitation: `<MeshHeadingList><MeshHeading><DescriptorName>Animals</DescriptorName></MeshHeading>
          <MeshHeading><DescriptorName>Rats</DescriptorName></MeshHeading></MeshHeadingList>`,
        ids: doi('10.1000/ABC'),
        after:
          '<ReferenceList><Reference><ArticleIdList><ArticleId IdType="pmc">PMC9</ArticleId></ArticleIdList></Reference></ReferenceList>',
      }),
    );
    expect(source).toStrictEqual({
      kind: 'article',
      title: 'Vitamin K2 & bone.',
      url: 'https://pubmed.ncbi.nlm.nih.gov/1/',
      identifiers: { pmid: '1', doi: '10.1000/abc' },
      retracted: false,
      facts: {
        authors: ['Example AB', 'Bone Group'],
        published: '2020-02',
        venue: 'J Test',
        volume: '4',
        design: 'randomised controlled trial',
        species: 'rats',
        peer_reviewed: true,
        abstract_only: true,
      },
      blocks: [
        { role: 'heading', level: 1, text: 'Vitamin K2 & bone.' },
        { role: 'heading', level: 2, text: 'AIM' },
        { role: 'paragraph', text: 'To test β.' },
        { role: 'heading', level: 2, text: 'RESULTS' },
        { role: 'paragraph', text: 'Counts fell to 3 x 10^9/L (p < .05).' },
      ],
    });
  });

  it('has a citable title when it has no abstract', async () => {
    const date =
      '<Journal><JournalIssue><PubDate><MedlineDate>1998 Dec-1999 Jan</MedlineDate></PubDate></JournalIssue></Journal>';
    const { source } = await read(article(1, { inArticle: date + typed('Preprint') }));
    expect(source.blocks).toEqual([{ role: 'paragraph', text: 'Paper 1.' }]);
    expect(source.facts).toMatchObject({
      published: '1998',
      peer_reviewed: false,
      caveats: [expect.stringMatching(/no abstract/)],
    });
  });

  it('takes a chapter’s authors, not its book’s editors', async () => {
    const people = (type, name) =>
      `<AuthorList Type="${type}"><Author><LastName>${name}</LastName></Author></AuthorList>`;
    const { source } = await read(`<PubmedBookArticle><BookDocument><PMID>1</PMID>
      <Book><BookTitle>Handbook</BookTitle>${people('editors', 'Editor')}</Book>
      <ArticleTitle>Chapter</ArticleTitle>${people('authors', 'Writer')}</BookDocument></PubmedBookArticle>`);
    expect(source).toMatchObject({ title: 'Chapter', facts: { authors: ['Writer'], venue: 'Handbook' } });
  });

  it.each([
    [{ inCitation: link('RetractionIn', 7) }, true, /^Retracted: .*PMID 7/],
    [{ inArticle: typed('Retracted Publication') }, true, /^Retracted/],
    [{ inCitation: link('RetractionOf', 7) }, false, /notice that retracts/],
    [{ inCitation: link('ExpressionOfConcernIn', 7) }, false, /expression of concern/],
    [{ inCitation: link('ErratumIn', 7) }, false, /correction/],
  ])('shows what happened after publication (%#)', async (parts, retracted, caveat) => {
    const { source } = await read(article(1, parts));
    expect([source.identifiers.pmid, source.retracted, source.facts.caveats[0]]).toEqual([
      '1',
      retracted,
      expect.stringMatching(caveat),
    ]);
  });
});

describe('a search', () => {
  it('sends article types, and both ends of a range that has one', async () => {
    const { run, requests } = await pubmed(hits([]));
    await run('pubmed_search', { query: 'a OR b', date_to: '2020-02', article_types: ['Review', 'x" OR y'] });
    expect(requests.map(({ query }) => query)).toMatchObject([
      {
        term: '(a OR b) AND ("Review"[pt] OR "x OR y"[pt])',
        mindate: '1700/01/01',
        maxdate: '2020/02/29',
        retmax: '20',
      },
    ]);
  });

  it('keeps PubMed’s ranking across pages, and counts records that did not come', async () => {
    const pmids = Array.from({ length: 150 }, (_, index) => String(index + 1));
    const { run, requests } = await withSources('pubmed', ({ query }) =>
      query.term
        ? hits(pmids, { count: '900' })
        : articleSet(
            ...query.id
              .split(',')
              .slice(1)
              .reverse()
              .map((id) => article(id)),
          ),
    );
    const { findings, total_count, detail } = await run('pubmed_search', { query: 'x', max_results: 150 });
    expect(findings.map(({ source }) => source.identifiers.pmid)).toEqual(
      pmids.filter((id) => id !== '1' && id !== '101'),
    );
    expect([total_count, detail, requests.length]).toEqual([900, expect.stringMatching(/2 of the 150/), 3]);
  });

  it.each([
    hits(['1'], { errorlist: { phrasesnotfound: ['zzq'] }, querytranslation: 'aspirin' }),
    `<eSearchResult><Count>1</Count><IdList><Id>1</Id></IdList><QueryTranslation>aspirin</QueryTranslation>
      <ErrorList><PhraseNotFound>zzq</PhraseNotFound></ErrorList></eSearchResult>`,
  ])('reports a dropped term (%#)', async (found) => {
    const { run } = await pubmed(found, articleSet(article(1)));
    const { findings, detail } = await run('pubmed_search', { query: 'aspirin zzq' });
    expect(findings.map(linesOf)).toEqual([['Paper 1.']]);
    expect(detail).toBe('PubMed did not find "zzq" and dropped it from the search, which ran as: aspirin.');
  });

  it.each([
    ['an error in JSON', '{"esearchresult":{"ERROR":"Bad\nstart"}}', '', /Bad start/],
    ['an error in XML', hits(['1']), '<eFetchResult><ERROR>No id</ERROR></eFetchResult>', /No id/],
    ['a web page', '<html><body>Maintenance</body></html>', '', /not in the expected form/],
    ['XML cut short', hits(['1']), articleSet(article(1)).slice(0, -25), /not in the expected form/],
    ['a 404', new Reply(404), '', /status 404/],
  ])('takes %s for a failure, not for no results', async (_, found, records, message) => {
    const { run } = await pubmed(found, records);
    await expect(run('pubmed_search', { query: 'x' })).rejects.toThrow(message);
  });
});
