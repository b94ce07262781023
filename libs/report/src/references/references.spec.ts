import { readDocument } from '@warrant/documents';
import fc from 'fast-check';
import { reportFormats } from '../index.js';
import { awkwardText, fullReport, report, source } from '../report.fixture.js';

describe.each(['bib', 'ris'])('%s', (format) => {
  const { render } = reportFormats[format];
  const readBack = async (given) =>
    (await readDocument({ name: `references.${format}`, bytes: Buffer.from(render(given)) })).records;

  it('reads back as the same references, with a retraction still marked', async () => {
    const { identifiers, url, facts: given } = fullReport().sources[0];
    const facts = Object.fromEntries(
      ['authors', 'published', 'venue', 'volume', 'issue', 'pages'].map((name) => [name, given[name]]),
    );
    expect(await readBack(fullReport())).toMatchObject([
      { kind: 'article', title: 'RETRACTED: Norlavir and eGFR', retracted: true, identifiers, url, facts },
      { kind: 'document', title: 'Norlavir tablets', retracted: null },
    ]);
  });

  it('carries the source notes and the number in the report', () => {
    expect(render(fullReport())).toMatch(/Fictional.*Drug label · Acme.*Reference 2 of “Norlavir”/s);
  });

  it('gives each entry a key of its own', async () => {
    const [paper] = fullReport().sources;
    const records = await readBack(report({ sources: [paper, paper, source({ title: '试验' })] }));
    expect(records.map(({ identifiers }) => identifiers.external_id)).toEqual([
      'okafor2029norlavir',
      'okafor2029norlavir-2',
      'source',
    ]);
  });

  it('keeps any text in its own field', async () => {
    await fc.assert(
      fc.asyncProperty(awkwardText, async ({ text, shown }) => {
        const facts = {
          authors: [text, `${text} AB`],
          venue: text,
          volume: text,
          pages: text,
          maker: text,
          caveats: [text],
        };
        const awkward = source({
          title: `A ${text}`,
          url: `https://example.org/?${text}`,
          identifiers: { doi: text },
          facts,
        });
        const records = await readBack(report({ title: text, sources: [awkward, source()] }));
        // A reader sets straight quotation marks as curly ones, and takes "<b>" for bold type.
        const comparable = (title) => title.replace(/<b>|["'`‘’“”\s]/g, '');
        expect(records.map(({ title }) => comparable(title))).toEqual([comparable(`A ${shown}`), 'Atrial']);
        expect(records[0].facts.authors).toHaveLength(2);
      }),
      { seed: 1, numRuns: 200 },
    );
  });
});
