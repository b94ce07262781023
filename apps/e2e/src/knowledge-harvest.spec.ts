import { addDocument } from '@warrant/testing';
import { deliver, ruling, scripted, useLibrary } from './deliverables.fixture.js';

const world = useLibrary();

const appraisal = (methods, design, risk_of_bias, bearing = 'direct') => ({
  methods,
  design,
  risk_of_bias,
  bearing,
  concern: null,
});
const script = scripted({
  screening: ruling((title, { found }) =>
    /mice/.test(title)
      ? { decision: 'another_population', basis: found('swelling in mice') }
      : { decision: /tablets/.test(title) ? 'no_data_of_its_own' : 'included', basis: null },
  ),
  study_arms: ruling((title, { found }) =>
    /trial/.test(title)
      ? {
          arms: [
            { arm: found('We randomly assigned'), outcomes: [found('18%'), found('Rash occurred')] },
            { arm: found('We randomly assigned'), outcomes: [found('31%')] },
          ],
          between_arms: [found('41%')],
        }
      : { arms: [], between_arms: [found('25%')] },
  ),
  study_appraisal: ruling((title, { found }) =>
    /trial/.test(title)
      ? appraisal(found('We randomly assigned'), 'randomised_trial', 'cannot_tell')
      : appraisal(found('We followed'), 'cohort', 'some_concerns'),
  ),
  knowledge_harvest_report: ({ found }, { prompt }) => ({
    put_back: prompt.includes('A reviewer has put these sources back')
      ? [
          {
            ...appraisal(found('no effect on gout in mice'), 'animal_or_cell', 'low'),
            arms: [],
            between_arms: [found('swelling in mice')],
          },
        ]
      : [],
  }),
});

it('gives each exclusion a reason, grades each study, and keeps a result in its own arm and study', async () => {
  world.model.script = script;
  const report = await deliver(world.client, { mission: 'knowledge_harvest' });
  expect(report.status).toBe('complete');
  expect(report.words('screening')).toContain('4 distinct sources: 2 included and 2 excluded');
  expect(report.rows('exclusions')).toContainEqual([
    'Zorvatide in mice with gout',
    'Excluded: another population',
    'Zorvatide did not reduce gout swelling in mice.',
  ]);
  expect(report.rows('results').map(([, grade, , result]) => [grade, result])).toEqual([
    ['moderate', 'Gout flares occurred in 18% of adults on zorvatide.'],
    ['moderate', 'Gout flares occurred in 31% of adults on placebo.'],
    ['moderate', 'Zorvatide reduced gout flares by 41% against placebo.'],
    ['low', 'Allopurinol reduced gout flares by 25% against no treatment.'],
  ]);
  const writer = world.model.calls.find(({ name }) => name === 'knowledge_harvest_report');
  expect(writer.prompt).not.toContain('swelling in mice');
});

it('says that a concern which failed its checks was withheld, and not that there was none', async () => {
  world.model.script = scripted({
    screening: ruling((title) => ({
      decision: /trial/.test(title) ? 'included' : 'another_subject',
      basis: null,
    })),
    study_appraisal: ruling((_, { found }) => {
      const methods = found('We randomly assigned');
      const concern = { ...methods, text: 'The trial lost 77 adults to follow-up.' };
      return { ...appraisal(methods, 'randomised_trial', 'low'), concern };
    }),
  });
  const report = await deliver(world.client, { mission: 'knowledge_harvest' });
  expect(report.rows('grades').map((row) => row.at(-1))).toEqual(['withheld']);
});

it('asks no model to read or write when every source is screened out', async () => {
  world.model.script = scripted({ screening: ruling(() => ({ decision: 'another_subject', basis: null })) });
  const before = world.model.calls.length;
  const report = await deliver(world.client, { mission: 'knowledge_harvest' });
  expect([report.status, report.words('screening')]).toEqual([
    'complete',
    expect.stringContaining('0 included'),
  ]);
  const asked = world.model.calls.slice(before).map(({ name }) => name);
  expect(asked.filter((name) => /^(pattern_matcher|study_|knowledge_harvest)/.test(name))).toEqual([]);
});

it('lets the reviewer overrule an exclusion, and only an exclusion', async () => {
  world.model.script = script;
  let overruled = false;
  const report = await deliver(
    world.client,
    { mission: 'knowledge_harvest' },
    async ({ checkpoint_id, checkpoint_type }) => {
      if (checkpoint_type !== 'final_review' || overruled) return { approved: true };
      const { sources } = (await world.client.approval(checkpoint_id)).payload.report;
      const edits = (words) => ({
        include_sources: [sources.find(({ title }) => title.includes(words)).source_id],
      });
      await expect(
        world.client.decide(checkpoint_id, { approved: true, edits: edits('cohort') }),
      ).rejects.toThrow(/cannot be put back/);
      overruled = true;
      return { approved: true, edits: edits('mice') };
    },
  );
  expect(report.words('screening')).toContain('3 included and 1 excluded');
  expect(report.rows('results').at(-1)).toEqual([
    'Zorvatide in mice with gout',
    'very low',
    'Between arms',
    'Zorvatide did not reduce gout swelling in mice.',
  ]);
  expect(report.rows('exclusions').map(([, decision]) => decision)).toContain(
    'Put back by a reviewer (was: another population)',
  );
  expect(report.gaps).toContainEqual({
    reason: 'reviewer_edit',
    detail: expect.stringContaining('overruled'),
  });
});

it('gives a meta-analysis a row for each estimate, screens strays by title, and says when PubMed held more', async () => {
  const client = await world.warrant.tenant();
  await addDocument(
    client,
    'pooled.md',
    '# Allopurinol for gout in type 2 diabetes: a meta-analysis\n\nWe pooled 12 studies of allopurinol in gout.\nIn trials the risk ratio for gout flares was 0.71.\nIn cohorts the risk ratio for gout flares was 0.64.',
  );
  await addDocument(client, 'diet.md', '# Cherries and gout in men\n\nCherries eased gout in 40 men.');
  world.pubmed.papers = Array.from({ length: 41 }, (_, index) => ({
    pmid: String(9_100_000 + index),
    title: `Comment ${index} on allopurinol for gout in type 2 diabetes`,
    abstract: 'Allopurinol is much discussed in gout.',
  }));
  const criteria = { population: null, intervention: 'Allopurinol', comparator: null, outcome: null };
  world.model.script = scripted({
    plan: () => ({ criteria }),
    screening: ruling((title) => ({
      decision: /meta-analysis/.test(title) ? 'included' : 'another_subject',
      basis: null,
    })),
    study_arms: ruling((_, { found }) => ({
      arms: [{ arm: found('We pooled'), outcomes: [] }],
      between_arms: [found('0.71'), found('0.64')],
    })),
    study_appraisal: ruling((_, { found }) =>
      appraisal(found('We pooled'), 'systematic_review', 'low', 'indirect'),
    ),
    knowledge_harvest_report: () => ({ put_back: [] }),
  });
  const report = await deliver(client, {
    goal: 'Does allopurinol help gout in type 2 diabetes?',
    mission: 'knowledge_harvest',
  });
  expect(report.rows('results').map((row) => row.slice(2))).toEqual([
    ['Across studies', 'In trials the risk ratio for gout flares was 0.71.'],
    ['Across studies', 'In cohorts the risk ratio for gout flares was 0.64.'],
  ]);
  expect(report.rows('grades')[0][3]).toBe('moderate (indirect)');
  const screening = world.model.calls
    .flatMap(({ name, prompt }) => (name === 'screening' ? prompt : []))
    .join();
  expect([screening.includes('Cherries and gout'), screening.includes('40 men')]).toEqual([true, false]);
  expect(report.words('screening')).toMatch(/1 record .* screened by title alone\. More matched in PubMed/);
  const writer = world.model.calls.find(({ name }) => name === 'knowledge_harvest_report');
  expect(writer.prompt).toMatch(/^- S\d+: allopurinol, gout, diabetes$/m);
  expect(writer.prompt).not.toContain('no_evidence');
});
