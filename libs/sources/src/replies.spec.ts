import fc from 'fast-check';
import { escapeXml, toolNamed, withSources } from './loopback.fixture.js';
import { article, articleSet, hits } from './pubmed/records.fixture.js';

const anyText = fc.oneof(
  fc.string({ unit: 'binary' }),
  fc.string({
    unit: fc.constantFrom('\0', '\ud800', '\n', '* ', '\\', '<', '&gt;', '(5.1) A', '•', ';', 'word '),
  }),
);

const xmlAnswer = (text, { path, query }) => {
  if (query.term) return hits(['1']);
  if (path.endsWith('XML'))
    return `<article><body><sec><title>${text}</title><p>${text}</p></sec></body></article>`;
  const inArticle = `<Abstract><AbstractText Label="${text}">${text}</AbstractText></Abstract>`;
  return articleSet(article(1, { title: text, inArticle, ids: '<ArticleId IdType="pmc">5</ArticleId>' }));
};

const fda = (query_type, record) => [
  'fda_database',
  'openfda',
  { query_type, search_term: 'x' },
  (text) => ({ results: [record(text)] }),
];

/** For each reader: its tool, its providers, an input, and a reply that holds the text wherever text can stand. */
const ema = (report, row) => [
  'ema_database',
  'ema',
  { report, query: 'x' },
  (text) => ({ data: [row(text)] }),
];

const READERS = [
  [
    'pubmed_search',
    'pubmed,europepmc',
    { query: 'x' },
    (text, request) => xmlAnswer(escapeXml(text), request),
  ],
  [
    'clinical_trial_search',
    'clinical_trials',
    { query: 'x' },
    (text) => ({
      protocolSection: {
        identificationModule: { nctId: 'NCT00000001', briefTitle: text },
        eligibilityModule: { eligibilityCriteria: text },
        conditionsModule: { conditions: [text] },
      },
    }),
  ],
  fda('labels', (text) => ({ set_id: 's', warnings: [text], warnings_table: [`<table><tr><td>${text}`] })),
  fda('approvals', (text) => ({ application_number: 'NDA1', products: [{ brand_name: text }] })),
  fda('adverse_events', (text) => ({ term: text, count: 1 })),
  fda('recalls', (text) => ({ product_description: text, reason_for_recall: text })),
  [
    'ema_database',
    'ema',
    { query: 'x' },
    (text) => ({ data: [{ category: 'Human', name_of_medicine: 'x', therapeutic_indication: text }] }),
  ],
  ema('referrals', (text) => ({
    ...{ international_non_proprietary_name_inn_common_name: 'x', referral_url: 'u' },
    ...{ referral_name: text, current_status: text, procedure_start_date: text },
  })),
  ema('dhpc', (text) => ({ active_substances: 'x', dhpc_url: 'u', name_of_medicine: text, dhpc_type: text })),
  ema('psusa', (text) => ({ active_substance: `x;${text}`, psusa_url: 'u', regulatory_outcome: text })),
  [
    'patent_search',
    'patents',
    { query: 'x' },
    (text) => ({
      count: 1,
      patentFileWrapperDataBag: [
        { applicationNumberText: '1', applicationMetaData: { inventionTitle: text } },
      ],
    }),
  ],
  [
    'web_search',
    'web',
    { query: 'x' },
    (text) => ({
      results: [{ url: 'https://example.org', title: text, content: text, published_date: text }],
    }),
  ],
];

it.each(READERS)(
  '%s (%s, %j) makes a clean source that opens with its title from any text',
  async (id, names, input, reply) => {
    let text;
    const { run } = await withSources(names, (request) => reply(text, request), {
      PATENTS_API_KEY: 'k',
      WEB_API_KEY: 'k',
    });
    await fc.assert(
      fc.asyncProperty(anyText, async (value) => {
        text = value;
        const [{ source, fields }] = (await run(id, input)).findings;
        expect(source.blocks[0].text).toBe(source.title);
        for (const block of source.blocks) expect(block.text).toMatch(/^[^\p{Cc}\p{Cs}]+$/u);
        expect(toolNamed(id).output.parse(fields)).toEqual(fields);
      }),
      { seed: 1, numRuns: 30 },
    );
  },
);
