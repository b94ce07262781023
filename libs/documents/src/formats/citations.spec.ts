import fc from 'fast-check';
import { outline, read, refusal, SEEDED } from '../files.fixture.js';

it('reads each line of JSON Lines as an abstract', async () => {
  const { records } = await read(
    'a.jsonl',
    '{"_id":7,"title":"A trial","text":"It\\u0000 worked \\ud800."}\n\n{"_id":"b","text":"No title."}',
  );
  expect(records[0]).toMatchObject({
    kind: 'article',
    title: 'A trial',
    identifiers: { external_id: '7' },
    retracted: null,
    facts: { abstract_only: true, file_name: 'a.jsonl' },
  });
  expect(outline(records[0].blocks)).toEqual(['heading 1: A trial', 'paragraph: It worked \ufffd.']);
  expect(records[1].title).toBe('b');
});

it.each([
  ['a.jsonl', '{"text":"a"}\n\n{"text":', /Line 3 .*not valid JSON/],
  ['a.jsonl', '{"_id":"1","body":"a"}', /Line 1 .*no "text"/],
  ['a.ris', 'Some prose.', /no RIS entry/],
  ['a.bib', '@article{a,\n title={A},\n year 2020}', /line 3/],
])('names the fault in %s', async (name, content, cause) => {
  await expect(read(name, content)).rejects.toMatchObject(refusal('unreadable_file', cause));
});

it('reads RIS, and says when it leaves an entry out', async () => {
  const entry = [
    'TY  - JOUR',
    'T1  - A trial',
    'AU  - Example, Ann B.',
    'AU  - The Trial Group',
    'PY  - 2019',
    'DA  - 2019/08//',
    'JO  - Ann Ex',
    'SP  - 1',
    'EP  - 9',
    'DO  - https://doi.org/10.1000/AB(1)2',
    'AN  - 123',
    'UR  - javascript:run()',
    'ER  -',
  ];
  const { records, warnings } = await read('a.ris', [...entry, 'TY  - JOUR', 'ER  -'].join('\r\n'));
  expect(records).toMatchObject([
    {
      title: 'A trial',
      url: null,
      facts: {
        authors: ['Example AB', 'The Trial Group'],
        published: '2019-08',
        venue: 'Ann Ex',
        pages: '1-9',
      },
    },
  ]);
  expect(records[0].identifiers).toEqual({ doi: '10.1000/ab(1)2' });
  expect(warnings).toEqual([expect.stringContaining('1 of 2')]);
});

it('reads NBIB, and tells a retracted paper from its notice', async () => {
  const paper = [
    'PMID- 11',
    'TI  - Levels of',
    '      IL - 6 in adults.',
    'DP  - 2020 Mar 4',
    'AID - 10.1000/x [doi]',
    'PT  - Randomized Controlled Trial',
    'PT  - Retracted Publication',
    'RIN - Ann Ex. 2021',
  ];
  const { records } = await read(
    'a.nbib',
    [...paper, '', 'PMID- 12', 'TI  - Retraction notice', 'PT  - Retraction of Publication'].join('\n'),
  );
  expect(records).toMatchObject([
    {
      title: 'Levels of IL - 6 in adults.',
      identifiers: { pmid: '11', doi: '10.1000/x' },
      retracted: true,
      facts: {
        published: '2020-03-04',
        design: 'Randomized Controlled Trial',
        caveats: ['Retracted in: Ann Ex. 2021'],
      },
    },
    { retracted: null },
  ]);
});

it('reads BibTeX as reference managers write it', async () => {
  const bib = String.raw`% Kept by library@example.org
Exported for team@example.org
@string{ex = "Annals of Examples"}
@Article{key1, title = {{RETRACTED}: The {DNA} Trial}, author = {M{\"u}ller, Ann and van Sample, C. D. and others},
  journal = ex, year = 2019, month = aug, doi = {10.1000/a_b}, pmid = {33},
  abstract = {Risk fell by 12% (p < 0.05) & by 3\% in R_1, for $5 or $6 a day, at ~10 mg, if $\geq$5 x 10\textsuperscript{9}.}}
@comment{jabref-meta: databaseType:bibtex;}`;
  const [record, ...rest] = (await read('a.bib', bib)).records;
  expect(rest).toEqual([]);
  expect(record).toMatchObject({
    title: 'RETRACTED: The DNA Trial',
    retracted: true,
    identifiers: { external_id: 'key1', doi: '10.1000/a_b', pmid: '33' },
    facts: { authors: ['Müller A', 'van Sample CD'], published: '2019-08', venue: 'Annals of Examples' },
  });
  expect(record.blocks[1].text).toBe(
    'Risk fell by 12% (p < 0.05) & by 3% in R_1, for $5 or $6 a day, at ~10 mg, if ≥5 x 10^9.',
  );
});

it.each([
  ['a.ris', (words) => `TY  - JOUR\nTI  - ${words.join('\n')}\nER  - \n`],
  ['a.nbib', (words) => `PMID- 1\nTI  - ${words.join('\n      ')}\n`],
  ['a.bib', (words) => `@misc{a, title={${words.join('\n')}}}\n`],
  ['a.jsonl', (words) => `${JSON.stringify({ title: words.join('\n'), text: '' })}\n`],
])('reads back any wrapped titles from %s', async (name, entryOf) => {
  const title = fc.array(fc.stringMatching(/^[A-Z]{2,4}-\d$|^[a-zé]{1,9}$/), { minLength: 1 });
  const property = fc.asyncProperty(fc.array(title, { minLength: 1 }), async (titles) => {
    const { records } = await read(name, titles.map(entryOf).join(''));
    expect(records.map((record) => record.title)).toEqual(titles.map((words) => words.join(' ')));
  });
  await fc.assert(property, { ...SEEDED, numRuns: 25 });
});

it.each([
  ['De La Cruz2020,', 'De La Cruz2020'],
  ['Example, Jr.2020,', 'Example, Jr.2020'],
  [' spaced ,', 'spaced'],
  [',', undefined],
  [' ,', undefined],
  ['', undefined],
])('reads BibTeX entries that begin "@ARTICLE{%s"', async (opening, key) => {
  const entry = (title) => `@ARTICLE{${opening}\ntitle={${title}},\nfunding_text 1={None}}\n`;
  const { records } = await read('a.bib', entry('One') + entry('Two'));
  expect(records.map(({ title, identifiers }) => [title, identifiers.external_id])).toEqual([
    ['One', key],
    ['Two', key],
  ]);
});
