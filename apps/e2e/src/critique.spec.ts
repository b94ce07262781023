import { addDocument } from '@warrant/testing';
import { deliver, ruling, scripted, useLibrary } from './deliverables.fixture.js';

const world = useLibrary();

const DRAFT = `# Our leaflet

Nausea occurred in 9% of adults on zorvatide (Okafor et al., 2021).
Zorvatide reduced gout flares by 61% against placebo.
Zorvatide suits patients with any eGFR.
Zorvatide restores lost hair.
Thank you for reading.
`;
const verdicts = {
  draft_verdicts: ruling((text, { found }) => {
    if (/Nausea/.test(text))
      return { verdict: 'supported', fault: 'none', source_says: found('Nausea occurred') };
    // A careless model: code must catch the figure.
    if (/61%/.test(text)) return { verdict: 'supported', fault: 'none', source_says: found('41%') };
    if (/eGFR/.test(text))
      return { verdict: 'contradicted', fault: 'says_the_opposite', source_says: found('eGFR below 30') };
    return {
      verdict: /hair/.test(text) ? 'not_enough_info' : 'not_a_claim',
      fault: 'not_in_the_sources',
      source_says: null,
    };
  }),
  draft_stakes: ruling((text) => ({ stakes: /61%/.test(text) ? 3 : /eGFR/.test(text) ? 5 : 1 })),
};
let draft;
beforeAll(async () => (draft = await addDocument(world.client, 'leaflet.md', DRAFT)));

it('sorts each statement beside its passage, ranks the fixes, and never cites the draft or sends it out', async () => {
  world.model.script = scripted(verdicts);
  const report = await deliver(world.client, {
    mission: 'critique',
    goal: 'Check our leaflet on gout.',
    document_ids: [draft.document_id],
  });
  expect(report.rows('statements').map(([, , verdict, passage]) => [verdict, passage])).toEqual([
    ['Supported', 'Nausea occurred in 9% of adults on zorvatide.'],
    [
      'Unsupported: not confirmed by the second check',
      'Zorvatide reduced gout flares by 41% against placebo.',
    ],
    [
      'Contradicted: says the opposite',
      'Zorvatide is contraindicated in patients with an eGFR below 30 mL/min.',
    ],
    ['Unsupported: not in the sources', '-'],
    ['Not a claim', ''],
  ]);
  expect(report.rows('fixes').map(([, number]) => number)).toEqual(['3', '2', '4']);
  expect(report.words('bottom_line')).toMatch(
    /1 supported, 1 contradicted \(no. 3\) and 2 unsupported.*boxed warning: liver failure/,
  );
  expect(report.words('label')).toContain('fatal liver failure');
  expect(report.sources.map(({ title }) => title)).not.toContain('Our leaflet');
  expect(
    world.model.calls.find(({ name }) => name === 'plan').prompt + world.pubmed.terms.join(),
  ).not.toMatch(/hair/);
});

it('takes neither an earlier version of the draft, nor the draft in a later session, for evidence', async () => {
  const earlier = await addDocument(
    world.client,
    'earlier.md',
    DRAFT.replace('Our leaflet', 'Last week').replace('Thank', 'We thank'),
  );
  await deliver(world.client, { mission: 'critique', inputs: { draft: draft.document_id } });
  expect(world.model.calls.find(({ name }) => name === 'draft_verdicts').prompt).not.toContain('Last week');
  await world.client.json('DELETE', `/api/documents/${earlier.document_id}`);

  const found = async (scope) =>
    (await world.client.callTool('rag_search', { query: 'hair', ...scope })).results.length;
  expect([await found(), await found({ document_ids: [draft.document_id] })]).toEqual([0, 1]);
});

it('is partial, and says which were not checked, when the checker fails', async () => {
  world.model.script = scripted({ draft_verdicts: () => ({ verdicts: [] }) });
  const report = await deliver(world.client, { mission: 'critique', inputs: { draft: draft.document_id } });
  expect(report).toMatchObject({ status: 'partial', lacks: ['5 statements were not checked.'] });
});
