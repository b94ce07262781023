import { Calling, eventually, follow, runMission } from '@warrant/testing';
import { GOAL, mayCall, ofType, useReasoning } from './reasoning.fixture.js';

const world = useReasoning();
const run = (request = {}, decider) =>
  runMission(world.client, { goal: GOAL, mission: 'deep_dive', ...request }, decider);
const asked = (events) => ofType(events, 'hitl_request').map(({ checkpoint_type }) => checkpoint_type);

describe('workers', () => {
  it('runs all fifteen, each with a section or notes of its own', async () => {
    const { items } = await world.client.json('GET', '/api/workers');
    const { session_id, events, ending } = await run({ extra_workers: items.map(({ id }) => id) });
    const finished = ofType(events, 'subagent_complete').filter(
      ({ level, status }) => level === 4 && status === 'complete',
    );
    expect(finished.map(({ agent_type }) => agent_type)).toEqual(
      expect.arrayContaining(['priority_scorer', 'evidence_validator']),
    );
    expect(new Set(world.model.calls.map(({ name }) => name)).size).toBeGreaterThanOrEqual(15 + 4);
    expect(items).toHaveLength(15);
    expect(ending.status).not.toBe('failed');
    const markdown = Buffer.from(await world.client.exportReport(session_id, 'md')).toString();
    for (const heading of ['Quality of the studies', 'Risk register', 'Scenarios', 'Priorities'])
      expect(markdown).toContain(`## ${heading}`);
  });

  it('weighs and ranks priorities in code, and drops a rating whose claim is withheld', async () => {
    world.when('priority_scorer', ({ sentences: [first, second] }) => ({
      confidence: 'high',
      issues: [
        { issue: first, impact: 1, certainty: 5, urgency: 5, tractability: 1 },
        {
          issue: { ...first, text: 'Zorvatide cured 99% of adults.' },
          impact: 5,
          certainty: 5,
          urgency: 5,
          tractability: 5,
        },
        { issue: second, impact: 5, certainty: 3, urgency: 2, tractability: 1 },
      ],
    }));
    const report = await world.client.report((await run({ extra_workers: ['priority_scorer'] })).session_id);
    const [{ rows }] = report.sections.find(({ heading }) => heading === 'Priorities').blocks;
    expect(rows.map(([, total]) => [total.type, total.value])).toEqual([
      ['rating', '3.4'],
      ['rating', '3.0'],
    ]);
  });

  it('keeps from the writer the notes that the evidence validator does not support', async () => {
    let doubted;
    world.when('evidence_validator', ({ honest, items }) => {
      doubted = items[0].text;
      return {
        ...honest,
        verdicts: honest.verdicts.map((one) =>
          one.id === 'C1' ? { ...one, verdict: 'not_enough_info' } : one,
        ),
      };
    });
    await run({ extra_workers: ['evidence_validator'] });
    expect(world.callsOf('evidence_validator')[0].prompt).toContain(`] ${doubted}`);
    expect(world.callsOf('deep_dive_report')[0].prompt).not.toContain(`- ${doubted}`);
  });

  it('lets a worker call a tool, and asks before it goes outside with what it has read', async () => {
    world.when('objection_explorer', ({ honest, results }) =>
      results.length > 0 ? honest : new Calling([['pubmed_search', { query: 'zorvatide harms' }]]),
    );
    let shown;
    const { session_id, events } = await run({}, async ({ checkpoint_type, checkpoint_id }) => {
      if (checkpoint_type === 'tool_approval')
        shown = [
          (await world.client.approval(checkpoint_id)).payload.steps[0].query,
          [...world.pubmed.terms],
        ];
      return { approved: true };
    });
    expect(asked(events)).toEqual(['plan_approval', 'tool_approval', 'final_review']);
    expect(shown).toEqual(['zorvatide harms', expect.not.arrayContaining(['zorvatide harms'])]);
    expect(world.callsOf('objection_explorer')[1].request.messages.at(-1)).toMatchObject({
      role: 'tool',
      content: expect.stringContaining('75 children'),
    });
    expect((await world.client.report(session_id)).search_log.map(({ query }) => query)).toContain(
      'zorvatide harms',
    );
  });

  it('searches again for what is missing before any worker reads', async () => {
    world.when('review', ({ honest, results }) =>
      results.length > 0 ? honest : new Calling([['pubmed_search', { query: 'zorvatide children' }]]),
    );
    expect((await run()).ending.status).toBe('complete');
    expect(world.callsOf('data_extractor')[0].prompt).toContain('A paper on zorvatide children');
  });

  it('keeps success rate, retries, time and cost for each', async () => {
    world.when('gap_detector', ({ honest }) =>
      world.callsOf('gap_detector').length === 1 ? '{"broken' : honest,
    );
    await run();
    const { items } = await world.client.json('GET', '/api/workers');
    const { stats } = items.find(({ id }) => id === 'gap_detector');
    expect(stats).toMatchObject({ instances: 1, success_rate: 1, retries: 1 });
    expect(Math.min(stats.mean_ms, stats.mean_cost_usd)).toBeGreaterThan(0);
  });

  it('fits its evidence to a tight budget, says what was left out, and does not overspend', async () => {
    const sentences = (pmid) =>
      Array.from(
        { length: 60 },
        (_, index) => `Zorvatide eased migraine in group ${index} of study ${pmid}.`,
      ).join(' ');
    world.pubmed.find = () =>
      Array.from({ length: 10 }, (_, index) => ({
        pmid: String(index + 1),
        title: 'Zorvatide for migraine',
        abstract: sentences(index),
      }));
    const { session_id, ending } = await run({ budget: { max_tokens: 70_000 } });
    const report = await world.client.report(session_id);
    expect([ending.status, report.claims.length > 0]).toEqual(['complete', true]);
    expect(report.gaps.map(({ reason }) => reason)).toContain('evidence_omitted');
    expect(ending.usage.prompt_tokens + ending.usage.completion_tokens).toBeLessThan(70_000);
  });
});

let drifted = 0;

describe.each([
  {
    fault: 'repeats a call for ever',
    name: 'data_extractor',
    script: () =>
      new Calling([['rag_search', { query: drifted++ % 2 ? 'Zorvatide  NAUSEA' : 'zorvatide nausea' }]]),
    most: 8,
    reason: /data_extractor.*went on calling tools/,
    divergence: ['loop'],
  },
  {
    fault: 'claims work that it did not do',
    name: 'data_extractor',
    script: () => ({ studies: [], confidence: 'high' }),
    most: 3,
    reason: /data_extractor failed verification.*delivered nothing/,
    divergence: [],
  },
  {
    fault: 'invents all of its evidence',
    name: 'gap_detector',
    script: () => ({
      stated: [{ text: 'Zorvatide is untested.', kind: 'finding', evidence: ['S99.1'] }],
      implied: [],
      confidence: 'high',
    }),
    most: 5,
    reason: /gap_detector failed verification.*unknown sentence/,
    divergence: [],
  },
  {
    fault: 'drifts',
    name: 'review',
    script: (call) =>
      mayCall(call)
        ? new Calling([['pubmed_search', { query: `sourdough recipe ${drifted++}` }]])
        : call.honest,
    most: 4,
    reason: /nothing to do with the goal/,
    divergence: ['goal_drift'],
  },
  {
    fault: 'returns broken JSON',
    name: 'timeline_builder',
    script: () => '{"events": [',
    most: 5,
    reason: /timeline_builder.*not valid JSON/,
    divergence: [],
  },
])('a model that $fault', ({ name, script, most, reason, divergence }) => {
  async function expectBoundedEnd({ session_id, events, ending }, repeated) {
    expect(ending).toMatchObject({ status: 'partial', reason: expect.stringMatching(reason) });
    expect(world.callsOf(name).length).toBeLessThanOrEqual(most + repeated);
    expect(ofType(events, 'divergence_detected').map(({ kind }) => kind)).toEqual(divergence);
    expect(asked(events).includes('critical_decision')).toBe(divergence.length > 0);
    const report = await world.client.report(session_id);
    expect(report.claims.length).toBeGreaterThan(0);
    expect(report.gaps.map(({ detail }) => detail).join(' ')).toContain(name);
  }

  it('ends partial in a bounded number of calls, is named, and the rest is delivered', async () => {
    world.when(name, script);
    await expectBoundedEnd(await run(), 0);
  });

  it('does so too with a restart in the middle', async () => {
    world.when(name, (call) =>
      world.callsOf(name).length === 2 ? new Promise(() => undefined) : script(call),
    );
    const { session_id } = await world.client.start({ goal: GOAL, mission: 'deep_dive' });
    const following = follow(world.client, session_id);
    await eventually('its second call', () => world.callsOf(name).length === 2);
    await world.warrant.processes.all.stop();
    await world.warrant.processes.all.start();
    await expectBoundedEnd(await following, 1);
  });
});

it('ends partial within its time budget when a model stalls, with a restart in the middle', async () => {
  world.when('pattern_matcher', () => new Promise(() => undefined));
  const { session_id } = await world.client.start({
    goal: GOAL,
    mission: 'deep_dive',
    budget: { max_seconds: 6 },
  });
  const following = follow(world.client, session_id);
  await eventually('the stalled call', () => world.callsOf('pattern_matcher').length > 0);
  await world.warrant.crash();
  const { ending } = await following;
  expect(ending).toMatchObject({
    status: 'partial',
    reason: expect.stringMatching(/budget of 6 s.*pattern_matcher/),
  });
  expect(world.callsOf('pattern_matcher')).toHaveLength(2);
});
