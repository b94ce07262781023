import { snapshot } from '@warrant/evidence';
import { compare, lookUps } from './index.js';

function source(tool, identity, sections) {
  const blocks = Object.entries(sections).flatMap(([heading, text]) => [
    { role: 'heading', level: 2, text: heading },
    { role: 'paragraph', text },
  ]);
  const drafted = {
    title: 'Zorvatide',
    url: null,
    identifiers: {},
    retracted: null,
    facts: {},
    ...identity,
    blocks,
  };
  return { source_id: 'S1', tool, matches: [], snapshot: snapshot(drafted) };
}

const paper = (more = {}, text = 'Flares fell.', tool = 'pubmed_search') =>
  source(tool, { kind: 'article', identifiers: { pmid: '1' }, retracted: false, ...more }, { Results: text });
const label = (sections, facts = {}) =>
  source('fda_database', { kind: 'label', identifiers: { set_id: 'a' }, facts }, sections);
const trial = (text) =>
  source('clinical_trial_search', { kind: 'trial', identifiers: { nct: 'NCT1' } }, { Status: text });

const cited = ({ tool, snapshot }, ...quotes) => ({
  ...{ tool, snapshot },
  mentions: [
    {
      session_id: 'earlier',
      source_id: 'S9',
      as_of: '',
      claims: quotes.map((text) => ({ claim_id: text, text, quotes: [text] })),
    },
  ],
});

function outcome(work, now) {
  const { changes, unchecked } = compare([work], [now], [{ tool: now.tool, source_ids: ['S1'] }]);
  const told = changes.map(({ kind, affected }) => [
    kind,
    ...affected.map(({ claims }) => claims.map(({ claim_id }) => claim_id)),
  ]);
  return told[0] ?? (unchecked.length > 0 ? 'unchecked' : 'unchanged');
}

describe('comparing with a baseline', () => {
  const LABEL = { Warnings: 'It harms the liver.', Uses: 'It treats gout.' };
  const usesLabel = cited(label(LABEL), ...Object.values(LABEL));

  it.each([
    ['a new version number alone', label(LABEL, { version: '2' }), 'unchanged'],
    [
      'a section that gains a sentence',
      label({ ...LABEL, Warnings: 'It harms the liver. It harms the eye.' }),
      ['label_changed', ['It harms the liver.']],
    ],
    [
      'a sentence that moves',
      label({ 'Boxed warning': LABEL.Warnings, Uses: LABEL.Uses }),
      ['label_changed', ['It harms the liver.']],
    ],
    ['a new section', label({ 'Boxed warning': 'It can kill.', ...LABEL }), ['label_changed', []]],
  ])('a label with %s', (_, now, expected) => expect(outcome(usesLabel, now)).toEqual(expected));

  it.each([
    [
      'an expression of concern',
      paper({ facts: { caveats: ['Subject of an expression of concern.'] } }),
      ['notice', ['Flares fell.']],
    ],
    [
      'its abstract in place of its full text',
      paper({ facts: { abstract_only: true } }, 'In short, flares fell.'),
      'unchanged',
    ],
    ["only the library's copy to go by", paper({}, 'Flares fell.', 'rag_search'), 'unchecked'],
    [
      'a retraction that the library knows of',
      paper({ retracted: true }, 'Flares fell.', 'rag_search'),
      ['retracted', ['Flares fell.']],
    ],
  ])('a paper with %s', (_, now, expected) =>
    expect(outcome(cited(paper(), 'Flares fell.'), now)).toEqual(expected),
  );

  it('makes a report stale for a reworded record only if it quoted what has gone', () => {
    const [before, now] = [
      trial('It is in phase 3. It is recruiting.'),
      trial('It is in phase 3. It was stopped.'),
    ];
    expect(outcome(cited(before, 'It is in phase 3.'), now)).toEqual(['revised']);
    expect(outcome(cited(before, 'It is recruiting.'), now)).toEqual(['revised', ['It is recruiting.']]);
  });

  it('looks every cited paper up, in queries that PubMed search accepts', () => {
    const pmids = Array.from({ length: 300 }, (_, index) => String(30_000_000 + index));
    const queries = lookUps(pmids.map((pmid) => cited(paper({ identifiers: { pmid } })))).map(
      ({ input }) => input.query,
    );
    expect(queries.join(' ').match(/\d+/g)).toEqual(pmids);
    expect(Math.max(...queries.map(({ length }) => length))).toBeLessThanOrEqual(1_000);
  });
});
