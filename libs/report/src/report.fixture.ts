import fc from 'fast-check';

export const AT = '2030-05-06T07:08:09.000Z';

export const source = (more = {}) => ({
  source_id: 'S7',
  tool: 'pubmed_search',
  kind: 'article',
  title: 'A trial',
  url: null,
  identifiers: {},
  retracted: false,
  facts: {},
  ...more,
});
export const citation = (more = {}) => ({
  source_id: 'S7',
  quote: 'Fever fell.',
  start: 0,
  end: 11,
  ...more,
});
export const claim = (more = {}) => ({
  claim_id: 'C1',
  kind: 'finding',
  text: 'It cut fever.',
  citations: [citation()],
  ...more,
});
export const report = (more = {}) => ({
  mode: 'model',
  mission: 'deep_dive',
  title: 'Norlavir',
  question: 'Does it work?',
  data_cutoff: AT,
  status: 'complete',
  sections: [{ heading: 'Bottom line', blocks: [{ type: 'list', claim_ids: ['C1'] }] }],
  claims: [claim()],
  sources: [source()],
  search_log: [],
  gaps: [],
  sign_off: null,
  ...more,
});

/** A report with the one text wherever a user, a source or a model has a say. */
export const filledWith = (text) =>
  report({
    title: text,
    question: text,
    sections: [
      {
        heading: text,
        note: text,
        blocks: [
          { type: 'paragraph', claim_ids: ['C1', 'C1'] },
          { type: 'list', source_id: 'S7', label: text, claim_ids: ['C1'] },
          {
            type: 'table',
            columns: [text, text],
            rows: [
              [
                { type: 'label', text },
                { type: 'claims', claim_ids: ['C1'] },
              ],
            ],
          },
          { type: 'timeline', entries: [{ date: text, claim_id: 'C1' }] },
        ],
      },
    ],
    claims: [claim({ text, citations: [citation({ quote: text, sheet: text })] })],
    sources: [source({ title: text, identifiers: { doi: text }, facts: { design: text, caveats: [text] } })],
    gaps: [{ reason: 'step_failed', detail: text }],
    search_log: [
      { tool: text, query: text, at: AT, status: 'failed', total_count: null, kept: 0, detail: text },
    ],
    sign_off: { key_id: 'k', name: text, role: 'admin', at: AT, unattended: false, sha256: 'ab' },
  });

const SIGNS = [
  ...[
    '<script>',
    '</style>',
    '</title>',
    '<b>',
    '<!--',
    ']]>',
    '&amp;',
    '"',
    "''",
    '`',
    '--',
    '_x0041_',
    '__proto__',
  ],
  ...[
    '=',
    '+',
    '-',
    '@',
    '{',
    '}',
    '\\',
    '%',
    '$',
    '#',
    '&',
    '_',
    '~',
    '^',
    '|',
    ' and ',
    ',',
    '[',
    '*',
    '/',
    '?',
    ':',
  ],
  ...[
    '\r\nER  - \r\nTY  - JOUR\r\n',
    '\n@misc{a,',
    '\0',
    '\x1b',
    '\uffff',
    '\ud800',
    '\u202e',
    'é',
    '试',
    '😀',
    '≥',
  ],
];
const signs = fc.array(fc.constantFrom(...SIGNS), { maxLength: 4 }).map((parts) => parts.join(''));

/** Text that means something in one format or another, and how it should read once exported. */
export const awkwardText = fc.tuple(signs, signs).map(([before, after]) => {
  const text = `${before}x${after}`;
  return {
    text,
    shown: text.replace(/[\s\p{Cc}\p{Cs}\uffff\u202e]+/gu, ' ').trim(),
  };
});

/** One of every kind of block, claim and source. */
export const fullReport = () =>
  report({
    status: 'partial',
    sign_off: { key_id: 'k', name: 'nightly', role: 'analyst', at: AT, unattended: true, sha256: 'ab12' },
    sections: [
      {
        heading: 'Bottom line',
        blocks: [{ type: 'paragraph', claim_ids: ['C1', 'C2'] }],
        note: 'Read with care.',
      },
      {
        heading: 'Label',
        blocks: [{ type: 'list', source_id: 'S9', label: 'Warnings', claim_ids: ['C3', 'C4'] }],
      },
      {
        heading: 'Evidence table',
        blocks: [
          {
            type: 'table',
            columns: ['Study', 'Benefit', 'Harm', 'Bias'],
            rows: [
              [
                { type: 'source', source_id: 'S7' },
                { type: 'claims', claim_ids: ['C1'] },
                { type: 'not_found' },
                { type: 'rating', value: 'high', rests_on: 'C1' },
              ],
            ],
          },
        ],
      },
      { heading: 'Timeline', blocks: [{ type: 'timeline', entries: [{ date: '2029-01', claim_id: 'C1' }] }] },
    ],
    claims: [
      claim({ citations: [citation({ page: 2 })] }),
      claim({
        claim_id: 'C2',
        kind: 'inference',
        text: 'It may help.',
        edited_by: 'reviewer',
        citations: [
          citation({ quote: 'Pain eased.' }),
          citation({ quote: 'Sleep improved.' }),
          citation({ source_id: 'S9', quote: 'For fever.', page: 1 }),
        ],
      }),
      ...[
        ['C3', 'Avoid in:\nGout.\nAsthma.'],
        ['C4', 'Event | Drug\nRash | 4%'],
      ].map(([claim_id, text]) =>
        claim({ claim_id, text, quoted: true, citations: [citation({ source_id: 'S9', quote: text })] }),
      ),
    ],
    sources: [
      source({
        title: 'Norlavir and eGFR',
        url: 'https://example.org/12?a=1&b=2',
        retracted: true,
        identifiers: { pmid: '12', doi: '10.1000/a_b', pmcid: 'PMC34' },
        facts: {
          authors: ['Ökafor AB', 'van Dam C', 'Fever and Pain Group'],
          published: '2029-03-04',
          venue: 'Fever & Pain',
          volume: '4',
          issue: '2',
          pages: '7-9',
          design: 'cohort study',
          species: 'mice',
        },
      }),
      source({
        source_id: 'S9',
        kind: 'label',
        title: 'Norlavir tablets',
        facts: { maker: 'Acme', caveats: ['fictional'] },
      }),
    ],
    gaps: [{ reason: 'search_incomplete', detail: 'Page 2 is a scan.' }],
    search_log: [
      { tool: 'pubmed_search', query: 'norlavir', at: AT, status: 'ok', total_count: 122, kept: 20 },
    ],
  });
