import { deliver, ruling, scripted, useLibrary } from './deliverables.fixture.js';

const world = useLibrary();

it('gap_discovery counts the studies in each area, and puts the barest first', async () => {
  world.model.script = scripted({
    gap_discovery_report: ({ found }) => ({
      map: [
        { dimension: 'outcome', name: 'gout flares', known: [found('41%'), found('25%')], unknown: null },
        { dimension: 'population', name: 'Toddlers', known: [], unknown: found('children') },
      ],
    }),
  });
  const report = await deliver(world.client, { mission: 'gap_discovery' });
  expect(report.rows('map').map((row) => row.slice(0, 2))).toEqual([
    ['Population', 'Nothing found'],
    ['Gout flares (outcome)', 'Covered (randomised trials 1, observational 1)'],
  ]);
  expect(report.block('hypothesis_generator', 'table').columns).toContain('Test');
});

it('expert_onboarding orders its path and papers, and defines only terms that a claim holds', async () => {
  world.model.script = scripted({
    expert_onboarding_report: ({ found }) => ({
      path: {
        problem: [found('defined as')],
        practice: [],
        proof: [found('41%')],
        frontier: [found('children')],
      },
      glossary: ['gout flare', 'tophus'].map((term) => ({ term, definition: found('defined as') })),
      papers: [found('We followed'), found('We randomly')],
    }),
  });
  const report = await deliver(world.client, { mission: 'expert_onboarding' });
  expect(report.section('path').blocks.map(({ label }) => label)).toEqual([
    '1. The problem',
    '2. How well that works',
    '3. What experts still argue about',
  ]);
  expect(report.rows('glossary')).toEqual([
    ['Gout flare', 'A gout flare was defined as joint pain that needed treatment.'],
  ]);
  expect(report.rows('papers').map(([, title]) => title)).toEqual([
    'Zorvatide for gout: a randomised trial',
    'Allopurinol for gout: a cohort study',
  ]);
});

it('benchmark has a row for each product, and no result in the row of another', async () => {
  world.model.script = scripted({
    benchmark_report: ({ found }) => ({
      cells: [
        { product: 'Zorvatide', criterion: 1, finding: found('41%') },
        { product: 'allopurinol', criterion: 2, finding: found('Rash occurred') },
        { product: 'Colchicine', criterion: 9, finding: found('18%') },
        { product: 'Colchicine', criterion: 2, finding: found('Nausea') },
      ],
    }),
  });
  const inputs = { products: ['zorvatide', 'allopurinol', 'colchicine'] };
  const report = await deliver(world.client, {
    mission: 'benchmark',
    goal: 'Compare gout drugs on efficacy and safety.',
    inputs,
  });
  expect(report.block('comparison', 'table').columns).toEqual(['Product', 'Efficacy', 'Safety']);
  expect(report.rows('comparison')).toEqual([
    [
      'Zorvatide',
      'Zorvatide reduced gout flares by 41% against placebo.',
      'Nausea occurred in 9% of adults on zorvatide.',
    ],
    ['Allopurinol', '-', 'Rash occurred in 3% of adults on allopurinol.'],
    ['Colchicine', '-', '-'],
  ]);
});

it('compliance_check calls a requirement met only on evidence that stands, and ranks the rest', async () => {
  world.model.script = scripted({
    requirement_verdicts: ruling((text, { found, inferred }) => {
      const [verdict, shown] = {
        boxed: ['met', found('fatal')],
        year: ['partly_met', found('We randomly')],
        children: ['met', inferred('The doubtful safety of zorvatide in children is known.', 'children')],
        nausea: ['not_met', found('Nausea')],
      }[/boxed|year|children|nausea/.exec(text)[0]];
      return { verdict, shown_by: [shown], shortfall: null };
    }),
    requirement_stakes: ruling((text) => ({ stakes: /children/.test(text) ? 5 : 2 })),
  });
  const goal = `Check zorvatide for gout:
1. The label must have a boxed warning.
2. A randomised trial must last a year.
3. Safety in children must be shown.
4. No more than 5% may have nausea.`;
  const report = await deliver(world.client, { mission: 'compliance_check', goal });
  expect(report.rows('matrix').map(([, , status]) => status)).toEqual([
    'Met',
    'Partly met',
    'Not met: no evidence found',
    'Not met',
  ]);
  expect(report.rows('to_close').map(([, number]) => number)).toEqual(['3', '4', '2']);
});

it('briefing_document cuts the least of its points to fit two pages, and never the bottom line or harms', async () => {
  world.model.script = scripted({
    briefing_document_report: ({ found, inferred }) => ({
      brief: {
        ...{ bottom_line: [found('41%')], harms: [found('Nausea')], status: [], doubts: [], next: [] },
        facts: Array.from({ length: 30 }, (_, index) =>
          inferred(`Zorvatide reduced gout flares${' against placebo'.repeat(10 + index)}.`, '41%'),
        ),
      },
    }),
  });
  const report = await deliver(world.client, { mission: 'briefing_document' });
  const words = ['bottom_line', 'facts', 'harms'].map(report.words).join(' ').split(' ');
  expect(words.length).toBeGreaterThan(480);
  expect(words.length).toBeLessThanOrEqual(550);
  expect(report.section('facts').note).toMatch(/lesser points were cut/);
  expect(report.words('harms')).toContain('Nausea');
});

it('case_building lets an objection stand when its answer falls, and lists contrary results that were passed over', async () => {
  world.model.script = scripted({
    objection_explorer: ({ found }) => ({ contrary_evidence: [found('swelling in mice')] }),
    case_building_report: ({ found, inferred }) => ({
      case: {
        thesis: found('was effective for gout'),
        arguments: [
          { point: inferred('Zorvatide may reduce gout flares for good.', '41%'), support: [] },
          { point: found('41%'), support: [found('18%')] },
        ],
        objections: [
          {
            objection: found('Nausea'),
            answer: inferred('Nausea on zorvatide is doubtful.', 'Nausea'),
            force: 'answered',
          },
        ],
      },
    }),
  });
  const report = await deliver(world.client, { mission: 'case_building' });
  expect(report.rows('arguments').map((row) => row.at(-1))).toEqual(['1 source, at best a randomised trial']);
  expect(report.rows('objections')).toEqual([
    ['Nausea occurred in 9% of adults on zorvatide.', 'withheld', 'stands'],
  ]);
  expect(report.words('objections')).toContain('swelling in mice');
});

it('benchmark offers the statistics tool only to the worker that compares figures', async () => {
  await deliver(world.client, { mission: 'benchmark' });
  const offered = world.model.calls.filter(({ request }) =>
    request.tools?.some((tool) => tool.function.name === 'statistical_analysis'),
  );
  expect(offered.map(({ name }) => name)).toEqual(['comparison_synthesizer']);
});
