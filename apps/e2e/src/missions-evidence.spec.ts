import { addDocument, runMission } from '@warrant/testing';
import { deliver, scripted, tenantWithLibrary } from './deliverables.fixture.js';
import { useWarrant } from './mission.fixture.js';

const world = useWarrant('servers');
let client;
beforeAll(async () => (client = await tenantWithLibrary(world.warrant)));
beforeEach(() => (world.pubmed.papers = []));

const ruling = (rule) => (pen, call) => ({
  verdicts: call.items.map(({ id, text }) => ({ id, ...rule(text, pen) })),
});

describe('knowledge_harvest', () => {
  const appraisal = (methods, design, risk_of_bias) => ({ methods, design, risk_of_bias, concern: null });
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
    const report = await deliver(client, { mission: 'knowledge_harvest' });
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

  it('lets the reviewer overrule an exclusion, and only an exclusion', async () => {
    world.model.script = script;
    let overruled = false;
    const report = await deliver(
      client,
      { mission: 'knowledge_harvest' },
      async ({ checkpoint_id, checkpoint_type }) => {
        if (checkpoint_type !== 'final_review' || overruled) return { approved: true };
        const { sources } = (await client.approval(checkpoint_id)).payload.report;
        const edits = (words) => ({
          include_sources: [sources.find(({ title }) => title.includes(words)).source_id],
        });
        await expect(
          client.decide(checkpoint_id, { approved: true, edits: edits('cohort') }),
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
});

it('gap_discovery counts the studies in each area, and puts the barest first', async () => {
  world.model.script = scripted({
    gap_discovery_report: ({ found }) => ({
      map: [
        { dimension: 'outcome', name: 'gout flares', known: [found('41%'), found('25%')], unknown: null },
        { dimension: 'population', name: 'Toddlers', known: [], unknown: found('children') },
      ],
    }),
  });
  const report = await deliver(client, { mission: 'gap_discovery' });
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
  const report = await deliver(client, { mission: 'expert_onboarding' });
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

describe('critique', () => {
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
  beforeAll(async () => (draft = await addDocument(client, 'leaflet.md', DRAFT)));
  afterAll(() => client.json('DELETE', `/api/documents/${draft.document_id}`));

  it('sorts each statement beside its passage, ranks the fixes, and never cites the draft or sends it out', async () => {
    world.model.script = scripted(verdicts);
    const report = await deliver(client, {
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
      client,
      'earlier.md',
      DRAFT.replace('Our leaflet', 'Last week').replace('Thank', 'We thank'),
    );
    await deliver(client, { mission: 'critique', inputs: { draft: draft.document_id } });
    expect(world.model.calls.find(({ name }) => name === 'draft_verdicts').prompt).not.toContain('Last week');
    await client.json('DELETE', `/api/documents/${earlier.document_id}`);

    const found = async (scope) =>
      (await client.callTool('rag_search', { query: 'hair', ...scope })).results.length;
    expect([await found(), await found({ document_ids: [draft.document_id] })]).toEqual([0, 1]);
  });

  it('is partial, and says which were not checked, when the checker fails', async () => {
    world.model.script = scripted({ draft_verdicts: () => ({ verdicts: [] }) });
    const report = await deliver(client, { mission: 'critique', inputs: { draft: draft.document_id } });
    expect(report).toMatchObject({ status: 'partial', lacks: ['5 statements were not checked.'] });
  });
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
  const report = await deliver(client, {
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

describe('risk_assessment', () => {
  const risk = (effect, name, severity, occurrence, detection, ...controls) => ({
    effect,
    name,
    severity,
    occurrence,
    detection,
    controls,
    causes: [],
  });

  it('multiplies the ratings, puts a catastrophe first, and plots only known frequencies', async () => {
    world.model.script = scripted({
      risk_assessment_report: ({ found }) => ({
        failures: [
          risk(found('Nausea'), 'Nausea', 2, 4, 1),
          risk(found('Rash'), 'Rash', 3, 4, 3),
          risk(found('fatal'), 'liver failure', 5, null, 1, found('Monthly')),
        ],
      }),
    });
    const report = await deliver(client, { mission: 'risk_assessment' });
    expect(report.status).toBe('complete');
    expect(report.rows('fmea').map((row) => row.slice(4))).toEqual([
      ['5', 'unknown', '1', '5 to 25'],
      ['3', '4', '3', '36'],
      ['2', '4', '1', '8'],
    ]);
    expect(report.block('matrix', 'chart').drawing.svg).toMatch(/^<svg.*2\. Rash.*3\. Nausea/s);
    expect(report.words('matrix')).toMatch(/Not plotted.*Liver failure/);
  });

  it('is partial when it draws on a label and has no row for the boxed warning', async () => {
    world.model.script = scripted({
      risk_assessment_report: ({ found }) => ({ failures: [risk(found('eGFR'), 'eGFR', 4, 2, 1)] }),
    });
    const report = await deliver(client, { mission: 'risk_assessment' });
    expect(report).toMatchObject({ status: 'partial', lacks: [expect.stringContaining('liver failure')] });
  });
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
  const report = await deliver(client, { mission: 'compliance_check', goal });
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
  const report = await deliver(client, { mission: 'briefing_document' });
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
  const report = await deliver(client, { mission: 'case_building' });
  expect(report.rows('arguments').map((row) => row.at(-1))).toEqual(['1 source, at best a randomised trial']);
  expect(report.rows('objections')).toEqual([
    ['Nausea occurred in 9% of adults on zorvatide.', 'No answer was found.', 'stands'],
  ]);
  expect(report.words('objections')).toContain('swelling in mice');
});

describe('a document under review', () => {
  const attach = async (own, name, text) => (await addDocument(own, name, text)).document_id;

  it('is shown to no model that can write an outside query unasked', async () => {
    const own = await world.warrant.tenant();
    const document_ids = [await attach(own, 'draft.md', 'Our secret quenzafol cleared gout.')];
    const feedback = ['Search more widely.'];
    await runMission(own, { mission: 'critique', goal: 'Check this on gout.', document_ids }, () =>
      feedback.length > 0 ? { approved: false, feedback: feedback.pop() } : { approved: true },
    );
    const prompts = world.model.calls.flatMap(({ name, prompt }) =>
      ['plan', 'review'].includes(name) ? prompt : [],
    );
    expect(prompts.length).toBeGreaterThan(2);
    expect(prompts.join()).not.toContain('quenzafol');
  });

  it.each([
    [
      'plain.txt',
      '1. The label must warn of liver failure\n2. Trials must be randomised. They may be open.\n3. Nausea must be reported',
    ],
    [
      'bare.csv',
      'R1,The label must warn of liver failure\nR2,Trials must be randomised\nR3,Nausea must be reported\n',
    ],
    [
      'parts.md',
      '# List\n\n- The label must warn of liver failure.\n\n## References\n\n- Trials must be randomised. They may be open.\n- Nausea must be reported.',
    ],
  ])('loses no requirement of %s, and splits none', async (name, text) => {
    const requirements = await attach(client, name, text);
    const report = await deliver(client, {
      mission: 'compliance_check',
      goal: 'Check zorvatide.\n- due on Friday',
      inputs: { requirements },
    });
    await client.json('DELETE', `/api/documents/${requirements}`);
    expect(report.rows('matrix').map(([, requirement]) => requirement.match(/liver|Trials|Nausea/g))).toEqual(
      [['liver'], ['Trials'], ['Nausea']],
    );
  });

  it('is the file that the goal names, has its bold claims checked, and fails where a reviewer had to reword it', async () => {
    const own = await tenantWithLibrary(world.warrant);
    const document_ids = [
      await attach(
        own,
        'leaflet.md',
        '# Leaflet\n\n**Zorvatide cuts gout flares by 90%**\n\nNausea occurred in 9% of children on zorvatide.',
      ),
      await attach(
        own,
        'accepted-manuscript.md',
        '# Zorvatide\n\nNausea occurred in 9% of adults on zorvatide.',
      ),
    ];
    world.model.script = scripted({
      draft_verdicts: ruling((_, { found }) => ({
        verdict: 'supported',
        fault: 'none',
        source_says: found('Nausea occurred'),
      })),
    });
    const texts = ['Nausea occurred in 9% of adults taking zorvatide.'];
    const request = {
      mission: 'critique',
      goal: 'Check leaflet.md against the attached paper.',
      document_ids,
    };
    const report = await deliver(own, request, async ({ checkpoint_id, checkpoint_type }) => {
      if (checkpoint_type !== 'final_review' || texts.length === 0) return { approved: true };
      const { claims } = (await own.approval(checkpoint_id)).payload.report;
      return {
        approved: true,
        edits: {
          claims: { [claims.find(({ text }) => text.includes('children')).claim_id]: { text: texts.pop() } },
        },
      };
    });
    expect(report.rows('statements').map(([, , verdict]) => verdict)).toEqual([
      'Unsupported: not confirmed by the second check',
      'Unsupported: reworded by a reviewer',
    ]);
    expect(report.rows('fixes').map((row) => row.at(-1))).toContain(
      'Nausea occurred in 9% of adults taking zorvatide.',
    );
    expect(report.section('bottom_line').note).toContain('not checked: “Leaflet”');
  });
});
