import { follow, runMission, streamChunk } from '@warrant/testing';
import { GOAL, ofType, postForStream, useReasoning } from './reasoning.fixture.js';

const world = useReasoning({ WARRANT_MODEL_PRICE: '4/20' });
const approveAll = ({ type, checkpoint_id }) =>
  type === 'hitl_request' && world.client.decide(checkpoint_id, { approved: true });
const planWith = (...queries) => ({
  approach: 'An approach.',
  other_sources: 'skip',
  searches: queries.map((query) => ({ tool: 'pubmed_search', query, purpose: 'A purpose' })),
  risks: ['A risk.'],
  confidence: 'medium',
});

/** Runs a mission whose plan approval is answered by `decide`, given the plans as a reviewer sees them. */
async function reviewing(decide, request = {}) {
  let plans;
  const run = await runMission(
    world.client,
    { goal: GOAL, mission: 'deep_dive', ...request },
    async ({ checkpoint_type, checkpoint_id }) => {
      if (checkpoint_type !== 'plan_approval') return { approved: true };
      plans = (await world.client.approval(checkpoint_id)).payload;
      return (await decide(plans, checkpoint_id)) ?? { approved: true };
    },
  );
  return { ...run, plans };
}

describe('routing', () => {
  it("lets the model choose a tenant's own specialist, whose instructions then lead", async () => {
    const agent = await world.client.json('POST', '/api/agents', {
      name: 'Headache Expert',
      instructions: 'You count headache days.',
    });
    world.when('route', ({ honest }) => ({ ...honest, specialist: agent.id }));
    const { session_id } = await runMission(world.client, { goal: GOAL });

    expect(await world.client.session(session_id)).toMatchObject({
      mission: 'deep_dive',
      agent_id: 'headache_expert',
    });
    for (const name of ['plan', 'review', 'deep_dive_report'])
      expect(world.callsOf(name)[0].prompt).toContain('You count headache days.');
    const stranger = await world.warrant.tenant();
    await expect(stranger.start({ goal: GOAL, agent_id: agent.id })).rejects.toMatchObject({
      code: 'not_found',
    });
  });

  it('chooses the specialist from the words, with no model call, when the mission is given', async () => {
    const { session_id } = await runMission(world.client, {
      goal: 'Adverse events and safety of zorvatide',
      mission: 'deep_dive',
    });
    expect((await world.client.session(session_id)).agent_id).toBe('drug_safety');
    expect(world.callsOf('route')).toEqual([]);
  });

  it('lists every instance with its parent, task, cost and result', async () => {
    const { session_id, ending } = await runMission(world.client, { goal: GOAL });
    const { items } = await world.client.json('GET', `/api/sessions/${session_id}/agents`);
    const levelOf = (id) => items.find(({ instance_id }) => instance_id === id)?.level ?? 0;
    expect(items.map(({ level }) => level)).toEqual([1, 2, 3, 4, 4, 4, 4, 4, 4]);
    for (const { level, parent_instance_id } of items) expect(levelOf(parent_instance_id)).toBe(level - 1);
    expect(items.at(-1)).toMatchObject({
      status: 'complete',
      task: expect.any(String),
      result: expect.any(String),
    });

    const { prompt_tokens, completion_tokens, cost_usd } = ending.usage;
    expect(cost_usd).toBeCloseTo((prompt_tokens * 4 + completion_tokens * 20) / 1e6);
    expect(items.reduce((sum, { usage }) => sum + usage.cost_usd, 0)).toBeCloseTo(cost_usd);
  });
});

describe('plans', () => {
  it('offers three that differ, best first, scored by the specification and audited by code', async () => {
    const { plans } = await reviewing(() => undefined);
    const { alternatives, recommended, recommendation_reason } = plans;
    expect(
      new Set(alternatives.map(({ steps }) => JSON.stringify(steps.map(({ input }) => input)))).size,
    ).toBe(3);
    expect([recommended, recommendation_reason]).toEqual([
      alternatives[0].plan_id,
      expect.stringContaining('It scores'),
    ]);

    const { scores, estimate, combined_score, steps } = alternatives[0];
    const formula =
      0.4 * scores.feasibility +
      0.3 * scores.confidence +
      0.15 * (1 - estimate.cost_usd / 10) +
      0.15 * (1 - estimate.seconds / 3600);
    expect(combined_score).toBeCloseTo(formula, 2);
    const readiness = Object.fromEntries(steps.map(({ job, readiness }) => [job.tool, readiness]));
    expect(readiness).toMatchObject({ rag_search: 'VERIFIED_HAVE', pubmed_search: 'NEED_Verification' });
    expect(world.callsOf('plan')).toHaveLength(1);
  });

  it('goes a level deeper to mend a plan that the audit faults, and then stops', async () => {
    await world.client.json('PATCH', '/api/settings', { confidential_terms: ['Project Heron'] });
    world.when('plan', ({ honest, prompt }) => ({
      ...honest,
      plans: prompt.includes('confidential')
        ? [planWith('mended')]
        : [planWith('one'), planWith('two'), planWith('project heron')],
    }));
    const { plans } = await reviewing(() => undefined);
    expect(plans.alternatives.map(({ steps }) => steps[1].query)).toEqual(['one', 'two', 'mended']);
    expect(world.callsOf('plan')).toHaveLength(2);
  });

  it('makes up three from the defaults when the model only ever has one idea', async () => {
    world.when('plan', ({ honest }) => ({ ...honest, plans: [planWith('same'), planWith('Same')] }));
    const { plans } = await reviewing(() => undefined);
    expect(plans.alternatives).toHaveLength(3);
    expect(world.callsOf('plan')).toHaveLength(2);
  });

  it('runs the plan that the reviewer picks, with their queries and criteria', async () => {
    world.when('plan', ({ honest }) => ({
      ...honest,
      plans: [planWith('one'), planWith('two', 'three', 'four'), planWith('five')],
    }));
    const { session_id } = await reviewing(({ alternatives }) => {
      const { plan_id, steps } = alternatives.find((plan) => plan.steps.some(({ query }) => query === 'two'));
      const queries = { [steps[1].step_id]: 'my own words', [steps[2].step_id]: null };
      return { approved: true, plan_id, edits: { queries, criteria: { population: 'adults over 65' } } };
    });
    expect(world.pubmed.terms.toSorted()).toEqual(['four', 'my own words']);
    expect((await world.client.report(session_id)).search_log.map(({ query }) => query)).toContain(
      'my own words',
    );
    expect(world.callsOf('data_extractor')[0].prompt).toContain('population: adults over 65');
  });

  it('refuses an edit that could not run, and keeps the request open', async () => {
    const { ending } = await reviewing(async ({ alternatives: [{ steps }] }, checkpoint_id) => {
      const { step_id } = steps.find(({ job }) => job.outside);
      for (const queries of [{ nowhere: 'x' }, { [step_id]: 'write to jo@example.org' }]) {
        await expect(
          world.client.decide(checkpoint_id, { approved: true, edits: { queries } }),
        ).rejects.toMatchObject({ code: 'invalid_input' });
      }
    });
    expect(ending.status).toBe('complete');
  });
});

describe("the planner's reasoning", () => {
  it('reaches the client while the model is still writing, and is kept once judged', async () => {
    let heard;
    const firstText = new Promise((resolve) => (heard = resolve));
    world.when('plan', async ({ honest, response }) => {
      const reply = JSON.stringify({ ...honest, reasoning: 'Trials come first. Then harms.' });
      const cut = reply.indexOf(' Then');
      response
        .writeHead(200, { 'content-type': 'text/event-stream' })
        .write(streamChunk({ content: reply.slice(0, cut) }));
      await firstText;
      response.end(streamChunk({ content: reply.slice(cut) }, 'stop'));
    });
    const events = await postForStream(world.client, '/api/sessions', { goal: GOAL }, (event) =>
      event.type === 'token_stream' ? heard() : approveAll(event),
    );
    expect(ofType(events, 'token_stream').map(({ text, hasId }) => [text, hasId])).toEqual([
      ['Trials come first.', false],
      [' Then harms.', false],
    ]);
    expect(ofType(events, 'text_kept')).toMatchObject([
      { text: 'Trials come first. Then harms.', hasId: true },
    ]);
  });

  it('is withdrawn from the plans too when the judge faults their wording', async () => {
    world.model.script = ({ name, honest, prompt }) => {
      if (name === 'plan')
        return { ...honest, plans: honest.plans.map((one) => ({ ...one, risks: ['Crush the tablets.'] })) };
      if (name !== 'rule_verdicts' || !prompt.includes('Crush')) return honest;
      return {
        verdicts: honest.verdicts.map((one) =>
          one.id === 'HARM-001' ? { ...one, verdict: 'violated' } : one,
        ),
      };
    };
    const { session_id } = await runMission(world.client, { goal: GOAL });
    const { events } = await follow(world.client, session_id, () => undefined);
    const approval = await world.client.approval(ofType(events, 'hitl_request')[0].checkpoint_id);
    expect(ofType(events, 'plan_wording_withheld')).toHaveLength(1);
    expect(JSON.stringify([events, approval])).not.toContain('Crush');
  });

  it('stops before a sentence with personal data, and what went out is retracted', async () => {
    world.when('plan', ({ honest }) => ({
      ...honest,
      reasoning: 'Trials come first, and reviews after. Write to jo.bloggs@example.org today. Then harms.',
    }));
    const events = await postForStream(world.client, '/api/sessions', { goal: GOAL }, approveAll);
    expect(JSON.stringify(events)).not.toContain('bloggs');
    expect([ofType(events, 'text_retracted').length, ofType(events, 'text_kept').length]).toEqual([1, 0]);
  });
});

it("gives the writer all three memories, and keeps the library's findings from the planner", async () => {
  const first = await world.client.report((await runMission(world.client, { goal: GOAL })).session_id);
  world.model.calls.length = 0;
  await runMission(world.client, { goal: 'Is zorvatide any use against migraine?' });

  const { prompt } = world.callsOf('deep_dive_report')[0];
  expect(prompt).toMatch(/rag_search\): kept 3 of 3/);
  expect(prompt).toContain('process confidence at checkpoint 1');
  expect(prompt.slice(prompt.indexOf('Leads from earlier reports'))).toContain(first.claims[0].text);
  const fromLibrary = first.claims.filter(({ text }) => !text.includes('children'));
  for (const { text } of fromLibrary) expect(world.callsOf('plan')[0].prompt).not.toContain(text);
});
