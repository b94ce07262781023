import { missions } from '@warrant/missions';
import { addDocument, runMission } from '@warrant/testing';
import { deliver, QUESTION, tenantWithLibrary } from './deliverables.fixture.js';
import { problemOf, send, useWarrant } from './mission.fixture.js';

const INPUTS = { safety_brief: { medicine: 'zorvatide' } };
const OWN_FILE = { critique: 'draft.md', compliance_check: 'requirements.md' };

/** The others have files of their own, with the tables, alerts, chapters and registries that they need. */
const FAMILIES = ['understand', 'evaluate', 'decide', 'solve', 'prepare'];
const ON_LITERATURE = missions
  .filter(({ id, family }) => FAMILIES.includes(family) || id === 'root_cause_analysis')
  .map(({ id }) => id)
  .filter((id) => id !== 'landscape');

describe.each(['model', 'extractive'])('every mission on the literature, in %s mode', (mode) => {
  const world = useWarrant('servers', { extractive: mode === 'extractive' });
  let client;
  beforeAll(async () => (client = await tenantWithLibrary(world.warrant)));

  it.each(ON_LITERATURE)(
    '%s opens with its bottom line, cites truly, and carries the boxed warning',
    async (mission) => {
      const own =
        OWN_FILE[mission] &&
        (await addDocument(
          client,
          OWN_FILE[mission],
          `Zorvatide must be indicated for gout in adults.\n\nIt suits ${mission}.`,
        ));
      const report = await deliver(client, {
        mission,
        inputs: INPUTS[mission],
        document_ids: own && [own.document_id],
      });
      if (own) await client.json('DELETE', `/api/documents/${own.document_id}`);

      expect(report).toMatchObject({ mode, mission });
      expect(report.sections[0].heading).toBe('Bottom line');
      expect(report.claims).toContainEqual(
        expect.objectContaining({ quoted: true, text: 'Zorvatide can cause fatal liver failure.' }),
      );
      expect(report.gaps.filter(({ reason }) => reason === 'step_failed')).toEqual([]);
      for (const { source_id } of report.sources) {
        const { text } = await client.source(report.session_id, source_id);
        const citations = report.claims
          .flatMap((claim) => claim.citations)
          .filter((one) => one.source_id === source_id);
        expect(citations.map(({ start, end }) => text.slice(start, end))).toEqual(
          citations.map(({ quote }) => quote),
        );
      }
      if (mode === 'model') return;
      expect(report.status).toBe('complete');
      expect(report.claims.filter(({ quoted }) => !quoted)).toEqual([]);
      if (mission !== 'deep_dive') expect(JSON.stringify(report.sections)).toMatch(/calls for judgement/);
    },
  );
});

describe('choosing a mission and giving it inputs', () => {
  const world = useWarrant('servers');
  let client;
  beforeAll(async () => (client = await tenantWithLibrary(world.warrant)));
  const refusal = (body) =>
    problemOf(send(client, 'POST', '/api/sessions', { body: { goal: QUESTION, ...body } }));

  it('lists 27 missions, no two with the same outline', async () => {
    const { items } = await client.json('GET', '/api/missions');
    expect(new Set(items.map(({ outline }) => outline.join())).size).toBe(27);
    expect(items.find(({ id }) => id === 'critique')).toMatchObject({
      family: 'evaluate',
      inputs: [{ name: 'draft', type: 'document', required: true }],
      tools: ['rag_search', 'pubmed_search', 'fda_database', 'statistical_analysis'],
    });
  });

  it.each([
    ['critique', ['draft']],
    ['compliance_check', ['requirements']],
  ])('names what %s lacks', async (mission, missing) => {
    expect(await refusal({ mission })).toMatchObject({ status: 422, missing });
  });

  it('does not guess which of two attachments is the draft', async () => {
    const documents = [
      await addDocument(client, 'one.md', 'It works.'),
      await addDocument(client, 'two.md', 'It fails.'),
    ];
    const document_ids = documents.map(({ document_id }) => document_id);
    expect(await refusal({ mission: 'critique', document_ids })).toMatchObject({ missing: ['draft'] });
  });

  it.each([
    [{ mission: 'prioritization', inputs: { colour: 'red' } }, /colour/],
    [{ mission: 'prioritization', inputs: { criteria: { cost: -1, safety: 1 } } }, /inputs\.criteria\.cost/],
    [{ mission: 'benchmark', inputs: { products: ['A', 'a'] } }, /repeats a name/],
    [{ inputs: { draft: 'x' } }, /name the mission/],
  ])('refuses %j', async (body, detail) => {
    expect(await refusal(body)).toMatchObject({ status: 422, detail: expect.stringMatching(detail) });
  });

  it("refuses another tenant's document as an input, and a draft past the limit", async () => {
    const theirs = await addDocument(await world.warrant.tenant(), 'draft.md', 'It works.');
    expect(await refusal({ mission: 'critique', inputs: { draft: theirs.document_id } })).toMatchObject({
      status: 404,
    });
    const long = await addDocument(
      client,
      'long.md',
      Array.from({ length: 151 }, (_, index) => `Point ${index} holds.`).join('\n\n'),
    );
    expect(await refusal({ mission: 'critique', inputs: { draft: long.document_id } })).toMatchObject({
      status: 413,
      detail: expect.stringContaining('150'),
    });
  });

  it.each([
    ['case_building', 'case_building', undefined],
    [
      'critique',
      'deep_dive',
      'The mission critique would suit, but it lacks draft, so deep_dive runs instead.',
    ],
  ])('when L1 chooses %s, runs %s', async (mission, ran, warning) => {
    world.model.script = ({ name, honest }) => (name === 'route' ? { ...honest, mission } : honest);
    const { session_id, events } = await runMission(client, { goal: QUESTION });
    expect((await client.session(session_id)).mission).toBe(ran);
    expect(events.find(({ type }) => type === 'warning')?.detail).toBe(warning);
  });
});
