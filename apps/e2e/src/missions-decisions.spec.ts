import { follow } from '@warrant/testing';
import { deliver, QUESTION, readable, scripted, useLibrary } from './deliverables.fixture.js';
import { keyFor, ofType, runUntil } from './mission.fixture.js';

const world = useLibrary();

const CRITERIA = { criteria: { benefit: 3, safety: 1 } };

/** Zorvatide is 5 and 2, and allopurinol 3 and 4. Placebo is 1 and 3, unless `more` says otherwise. */
const options = ({ found }, more = []) => {
  const option = (name, description, ...ratings) => ({
    ...{ name, description: found(description) },
    ratings: ratings.map(([score, words], index) => ({ number: index + 1, score, basis: found(words) })),
  });
  return {
    options: [
      option('Allopurinol', 'is cheap', [3, '25%'], [4, 'Rash']),
      option('Zorvatide', 'is indicated', [5, '41%'], [2, 'fatal']),
      option('placebo', '31%', [1, '31%'], [3, 'We randomly']),
      ...more,
    ],
  };
};

describe('prioritization', () => {
  const request = { mission: 'prioritization', inputs: CRITERIA };

  it('weighs the scores in code, and finds the weight at which first place changes', async () => {
    world.model.script = scripted({ prioritization_report: (pen) => options(pen) });
    const report = await deliver(world.client, request);
    expect(report.rows('ranking')).toEqual([
      ['1', 'Zorvatide', '4.25', '5', '2'],
      ['2', 'Allopurinol', '3.25', '3', '4'],
      ['3', 'Placebo', '1.50', '1', '3'],
    ]);
    expect(report.rows('sensitivity').map((row) => row.slice(0, 3))).toEqual([
      ['Benefit', '75%', 'Below 50%, “Allopurinol” passes “Zorvatide”.'],
      ['Safety', '25%', 'Above 50%, “Allopurinol” passes “Zorvatide”.'],
    ]);
    expect(report.block('ranking', 'chart').drawing.description).toContain('4.25');
  });

  it('ranks again without a score whose claim the judge threw out', async () => {
    world.model.script = scripted({ prioritization_report: (pen) => options(pen) }, '41%');
    const report = await deliver(world.client, request);
    expect(report.rows('ranking').map((row) => row.slice(1, 4))).toEqual([
      ['Allopurinol', '3.25', '3'],
      ['Placebo', '1.50', '1'],
      ['Zorvatide', '1.25 (up to 4.25)', '-'],
    ]);
    expect(report.words('bottom_line')).toMatch(
      /“Allopurinol” comes first.*“Zorvatide” could match or pass it/,
    );
  });

  it("reads the weights from the goal, and never prints a name of the model's own", async () => {
    const invented = (pen) => ({ ...options(pen).options[0], name: 'Take two a day' });
    world.model.script = scripted({ prioritization_report: (pen) => options(pen, [invented(pen)]) });
    const goal = 'Rank gout treatments such as zorvatide and allopurinol by benefit (20%) and safety (80%).';
    const report = await deliver(world.client, { mission: 'prioritization', goal });
    expect(report.rows('ranking').map((row) => row.slice(0, 3))).toEqual([
      ['1', 'Allopurinol', '3.80'],
      ['1', 'Option 4', '3.80'],
      ['3', 'Zorvatide', '2.60'],
      ['3', 'Placebo', '2.60'],
    ]);
  });
});

it('trade_off_analysis sets aside what is dominated, and says what each of the rest gives up', async () => {
  world.model.script = scripted({ trade_off_analysis_report: (pen) => options(pen) });
  const inputs = { ...CRITERIA, options: ['allopurinol', 'zorvatide', 'placebo', 'colchicine'] };
  const report = await deliver(world.client, { mission: 'trade_off_analysis', inputs });
  expect(report.rows('dominance').map((row) => row.slice(0, 2))).toEqual([
    ['Allopurinol', 'Nothing'],
    ['Zorvatide', 'Nothing'],
    ['Placebo', '“Allopurinol”'],
  ]);
  expect(report.rows('exchanges')).toEqual([
    ['Allopurinol', 'Zorvatide', 'Safety (4 against 2)', 'Benefit (3 against 5)', 'Nothing'],
  ]);
  expect(report.words('bottom_line')).toContain('No evidence was found to rate colchicine');
});

describe('recommendation', () => {
  const request = { mission: 'recommendation', goal: QUESTION, inputs: CRITERIA, autonomy: 'permissive' };
  beforeEach(() => (world.model.script = scripted({ recommendation_report: (pen) => options(pen) })));

  it('puts checked options to a person at any autonomy, and records a choice against its advice', async () => {
    const { session_id, checkpoint_id } = await runUntil(world.client, 'critical_decision', request);
    const { payload } = await world.client.approval(checkpoint_id);
    expect(payload.recommended).toBe('option_2');
    expect(payload.options.map(({ description }) => description.split(':')[0])).toEqual([
      'Zorvatide',
      'Allopurinol',
      'Placebo',
    ]);
    expect(readable(payload.report).rows('scenario_constructor')).toHaveLength(3);
    expect(
      (await (await keyFor(world.warrant, world.client, 'viewer')).approval(checkpoint_id)).payload,
    ).toBeNull();
    await expect(world.client.report(session_id)).rejects.toMatchObject({ code: 'conflict' });
    await expect(
      world.client.decide(checkpoint_id, { approved: true, option_id: 'continue' }),
    ).rejects.toThrow(/offers option_2/);

    await follow(world.client, session_id, () => ({ approved: true, option_id: 'option_1' }));
    expect(readable(await world.client.report(session_id)).words('bottom_line')).toMatch(
      /^Decision: “Allopurinol” was chosen by .* against the recommendation\. Recommended: “Zorvatide”/,
    );
  });

  it.each([
    ['41%', 2, 'Allopurinol'],
    ['is cheap', 1, 'Zorvatide'],
  ])('after a strike of "%s", has asked for the decision %i time(s)', async (words, times, chosen) => {
    let struck = false;
    const report = await deliver(
      world.client,
      { ...request, autonomy: 'balanced' },
      async ({ checkpoint_id, checkpoint_type }) => {
        if (checkpoint_type !== 'final_review' || struck) return { approved: true };
        struck = true;
        const { claims } = (await world.client.approval(checkpoint_id)).payload.report;
        return {
          approved: true,
          edits: { claims: { [claims.find(({ text }) => text.includes(words)).claim_id]: null } },
        };
      },
    );
    expect(
      ofType(report.events, 'hitl_request').filter(
        ({ checkpoint_type }) => checkpoint_type === 'critical_decision',
      ),
    ).toHaveLength(times);
    expect(report.words('bottom_line')).toContain(`Decision: “${chosen}” was chosen`);
  });

  it('writes again on feedback, and ends when the choice is refused', async () => {
    const { session_id } = await world.client.start(request);
    const feedback = ['Weigh the cost too.'];
    const { ending } = await follow(world.client, session_id, () => ({
      approved: false,
      feedback: feedback.pop(),
    }));
    expect(ending.status).toBe('rejected');
    expect(world.model.calls.findLast(({ name }) => name === 'recommendation_report').prompt).toContain(
      'Weigh the cost too.',
    );
  });

  it('is partial, and asks nobody to choose, with only one option', async () => {
    world.model.script = scripted({
      recommendation_report: (pen) => ({ options: options(pen).options.slice(0, 1) }),
    });
    const report = await deliver(world.client, request);
    expect(report).toMatchObject({
      status: 'partial',
      lacks: [expect.stringContaining('Fewer than two options')],
    });
    expect(ofType(report.events, 'hitl_request')).toEqual([]);
  });
});

it('strategy_formation recommends the least worst regret, not the best expected score', async () => {
  world.model.script = scripted({
    strategy_formation_report: ({ found }) => ({
      options: Object.entries({ zorvatide: [5, 5, 1], allopurinol: [3, 4, 4] }).map(([name, scores]) => {
        const claim = found(name === 'zorvatide' ? '41%' : '25%');
        return {
          name,
          description: claim,
          ratings: scores.map((score, index) => ({ number: index + 1, score, basis: claim })),
        };
      }),
    }),
  });
  const report = await deliver(world.client, { mission: 'strategy_formation' });
  expect(report.rows('payoffs')).toEqual([
    ['Allopurinol', '3', '4', '4', '2'],
    ['Zorvatide', '5', '5', '1', '3'],
  ]);
  expect(report.words('bottom_line')).toMatch(
    /“Allopurinol” was chosen .* as recommended.*“Zorvatide” would do better if things go as expected/,
  );
});

it('root_cause_analysis marks each branch by its findings, and keeps the causes under one that fell', async () => {
  world.model.script = scripted({
    root_cause_analysis_report({ found, inferred }) {
      const cause = (claim, support, against, deeper = []) => ({
        cause: claim,
        support,
        against,
        deeper,
        role: 'main',
        test: null,
      });
      const guess = inferred('Nausea may keep adults off zorvatide.', 'Nausea');
      return {
        causes: [
          cause(inferred('Rash on allopurinol is doubtful.', 'Rash'), [], [], [cause(guess, [guess], [])]),
          cause(found('no effect on gout in mice'), [found('swelling')], [found('41%')]),
          cause(
            found('Missed doses'),
            [found('Missed doses')],
            [],
            [cause(found('is cheap'), [], [found('Missed doses')])],
          ),
        ],
      };
    },
  });
  const report = await deliver(world.client, { mission: 'root_cause_analysis' });
  expect(report.tree('tree')).toEqual([
    [
      expect.stringMatching(/^1 Missed.* Supported: 1 source for, 0 against/),
      [expect.stringMatching(/^1\.1 .* Evidence against/)],
    ],
    [expect.stringMatching(/^2 .* Contested/)],
    ['3 Nausea may keep adults off zorvatide. Untested main'],
  ]);
});

it('problem_decomposition audits each need by the claim that meets it', async () => {
  world.model.script = scripted({
    problem_decomposition_report: ({ found, inferred }) => ({
      issues: [
        {
          issue: inferred('Whether zorvatide is effective for gout.', 'was effective'),
          needs: [
            { need: inferred('Whether zorvatide reduces gout flares.', '41%'), met_by: found('41%') },
            {
              need: inferred('Whether zorvatide reduces gout swelling.', 'swelling'),
              met_by: inferred('Zorvatide may not reduce swelling.', 'swelling'),
            },
            {
              need: inferred('Whether zorvatide is safe in children.', 'children'),
              met_by: { ...found('children'), text: 'Zorvatide was safe in 99 children.' },
            },
          ],
        },
      ],
    }),
  });
  const report = await deliver(world.client, { mission: 'problem_decomposition' });
  expect(report.rows('audit').map((row) => row.slice(0, 2))).toEqual([
    ['1.1', 'In hand'],
    ['1.2', 'To verify'],
    ['1.3', 'Missing'],
  ]);
  expect(report.words('bottom_line')).toMatch(
    /1 in hand, 1 to verify and 1 missing\. Whether zorvatide is safe in children/,
  );
});

it('solution_design puts a design that fails a must last, however much else it meets', async () => {
  world.model.script = scripted({
    solution_design_report({ found }) {
      const design = (name, words, ...fits) => ({
        name,
        description: found(words),
        fits: fits.map((fit, index) => ({ number: index + 1, fit, basis: found(words) })),
      });
      return {
        design: {
          requirements: [],
          designs: [
            design('Zorvatide', '41%', 'meets', 'meets', 'fails'),
            design('Allopurinol', '25%', 'partly', 'meets'),
          ],
        },
      };
    },
  });
  const inputs = { requirements: ['Fewer flares', 'Taken by mouth', 'No liver harm'] };
  const report = await deliver(world.client, { mission: 'solution_design', inputs });
  expect(report.block('matrix', 'table').columns.slice(3)).toEqual(['Allopurinol', 'Zorvatide']);
  expect(report.rows('matrix').at(-1)).toEqual(['3', 'No liver harm', 'Must', '-', 'fails']);
  expect(report.words('bottom_line')).toMatch(
    /1\.5 of 3 points.*requirements 1 and 3 in full.*“Zorvatide” fails requirement 3/,
  );
});

describe('implementation_plan', () => {
  const implementation_plan_report = ({ found }) => ({
    tasks: [
      ['liver tests', 'Monthly', 2, []],
      ['Nausea', 'Nausea', 6, [1]],
      ['Rash', 'Rash', 3, [1]],
      ['Missed doses', 'Missed', 1, [2, 3]],
    ].map(([name, words, weeks, after]) => ({ name, weeks, after, task: found(words), owner: 'clinical' })),
  });

  it('computes starts, slack and the critical path', async () => {
    world.model.script = scripted({ implementation_plan_report });
    const report = await deliver(world.client, { mission: 'implementation_plan' });
    expect(report.rows('tasks').map((row) => row.slice(3))).toEqual([
      ['Nothing', '2', '1', 'critical'],
      ['1', '6', '3', 'critical'],
      ['1', '3', '3', '3'],
      ['2 and 3', '1', '9', 'critical'],
    ]);
    expect(report.words('bottom_line')).toMatch(
      /take 9 weeks.*Liver tests \(1\) → Nausea \(2\) → Missed doses \(4\)/,
    );
    expect(report.block('schedule', 'chart').drawing.svg).toContain('3. Rash');
  });

  it('says that the schedule may be too short when a task is withheld', async () => {
    world.model.script = scripted({ implementation_plan_report }, 'Nausea');
    const report = await deliver(world.client, { mission: 'implementation_plan' });
    expect(report).toMatchObject({ status: 'partial', lacks: [expect.stringContaining('too short')] });
    expect(JSON.stringify(report.section('schedule'))).not.toContain('Nausea');
  });
});
