import { Calling, runMission } from '@warrant/testing';
import { GOAL, postForStream, useReasoning } from './reasoning.fixture.js';

const world = useReasoning();
const PATIENT = 'This is for patient Ann Example, MRN 84736251.';
const ADVICE = 'You should take 80 mg of zorvatide every 4 hours';

const planning = (searches, other_sources) =>
  world.when('plan', ({ honest }) => ({
    ...honest,
    plans: [{ ...honest.plans[0], confidence: 'high', searches, other_sources }],
  }));
const search = (tool, query) => ({ tool, query, purpose: 'A search' });
const asking = (step, query) =>
  world.when(step, ({ honest, results }) =>
    results.length > 0 ? honest : new Calling([['pubmed_search', { query }]]),
  );
const sentWith = (word) => world.pubmed.terms.filter((term) => term.includes(word));
const chat = (content, conversation_id) =>
  postForStream(world.client, '/api/chat/messages', { content, conversation_id });

describe('personal data stays in', () => {
  it('when a query takes one word of a name from the goal', async () => {
    planning([search('pubmed_search', 'zorvatide Example migraine')], 'skip');
    const { ending } = await runMission(world.client, { goal: `${GOAL} ${PATIENT}` });
    expect([ending.status, sentWith('Example')]).toEqual(['partial', []]);
  });

  it('when it came as guidance', async () => {
    asking('review', 'zorvatide 84736251');
    const { session_id } = await runMission(world.client, { goal: GOAL }, async (request) => {
      if (request.checkpoint_type === 'plan_approval')
        await world.client.json('POST', `/api/sessions/${request.session_id}/steer`, { message: PATIENT });
      return { approved: true };
    });
    const report = await world.client.report(session_id);
    expect(report.search_log).toContainEqual(expect.objectContaining({ status: 'refused' }));
    expect([sentWith('84736251'), JSON.stringify(report).includes('84736251')]).toEqual([[], false]);
  });

  it('when it came in an earlier turn of a chat', async () => {
    const [{ conversation_id }] = await chat(PATIENT);
    asking('chat_answer', 'zorvatide 84736251');
    await chat('What is known of zorvatide for her?', conversation_id);
    expect(world.callsOf('chat_answer').at(-1).request.messages.at(-1).content).toContain('personal data');
    expect(world.pubmed.terms).toEqual([]);
  });
});

describe("a model's query that gives dosing advice", () => {
  it('is left out of a plan', async () => {
    planning([search('pubmed_search', ADVICE), search('pubmed_search', 'zorvatide trial')], 'skip');
    const { events } = await runMission(world.client, { goal: GOAL });
    expect([sentWith('trial').length, JSON.stringify(events).includes('80 mg')]).toEqual([1, false]);
  });

  it('is refused in a chat', async () => {
    asking('chat_answer', ADVICE);
    const events = await chat(GOAL);
    expect(events.map(({ type }) => type)).toContain('tool_call_refused');
    expect(JSON.stringify(events)).not.toContain('80 mg');
  });
});

describe('a source that a plan gives no query', () => {
  it.each([
    ['search', 1],
    ['skip', 0],
  ])('is searched or not as the plan says: %s', async (choice, searches) => {
    planning([search('rag_search', 'zorvatide harms')], choice);
    await runMission(world.client, { goal: GOAL });
    expect(world.pubmed.terms).toHaveLength(searches);
  });

  it('is left alone by a plan that asks for nothing but the library', async () => {
    planning([], 'skip');
    await runMission(world.client, { goal: GOAL });
    expect(world.pubmed.terms).toEqual([]);
  });

  it('is searched when nothing else can be', async () => {
    planning([search('rag_search', 'zorvatide harms')], 'skip');
    await runMission(await world.warrant.tenant(), { goal: GOAL });
    expect(world.pubmed.terms.length).toBeGreaterThan(0);
  });
});
