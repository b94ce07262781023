import { createHash } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import {
  Calling,
  eventually,
  follow,
  runMission,
  runSql,
  serveLoopback,
  streamChunk,
  Warrant,
} from '@warrant/testing';
import {
  expectWholeLog,
  gate,
  GOAL,
  isWorker,
  isWriter,
  ofType,
  send,
  tenantWithTrial,
  useWarrant,
  watch,
  WORKERS,
} from './mission.fixture.js';

// Faults that users have met in other research agents.

const world = useWarrant('servers', { env: { WARRANT_MODEL_CONTEXT_TOKENS: '8000' } });
const callsTo = (name) => world.model.calls.filter((call) => call.name === name).length;

it('with two requests open and one answered twice, keeps the other open and repeats nothing', async () => {
  const client = await tenantWithTrial(world.warrant);
  const second = gate();
  // Having read the library, each of these two needs a person's leave to search outside.
  world.model.script = async ({ name, honest, results }) => {
    if (results.length > 0 || !['objection_explorer', 'hypothesis_generator'].includes(name)) return honest;
    if (name === 'hypothesis_generator') await second.opened;
    return new Calling([['pubmed_search', { query: `zorvatide gout ${name}` }]]);
  };
  const { session_id } = await client.start({ goal: GOAL, extra_workers: ['hypothesis_generator'] });
  const asked = [];
  for await (const event of client.events(session_id)) {
    if (event.type !== 'hitl_request') continue;
    if (event.checkpoint_type === 'plan_approval')
      await client.decide(event.checkpoint_id, { approved: true });
    else if (asked.push(event.checkpoint_id) === 2) break;
    else second.open();
  }

  const answers = await Promise.allSettled([1, 2].map(() => client.decide(asked[0], { approved: true })));
  expect(answers.map(({ reason }) => reason?.status).sort()).toEqual([409, undefined]);
  await eventually('the first worker to go on', () => callsTo('objection_explorer') === 2);
  expect((await client.pendingApprovals()).items.map(({ checkpoint_id }) => checkpoint_id)).toEqual([
    asked[1],
  ]);
  expect((await client.session(session_id)).status).toBe('awaiting_approval');
  expect(world.pubmed.terms.filter((term) => term.includes('_'))).toHaveLength(1);

  expect((await follow(client, session_id)).ending.status).toBe('complete');
  expect(WORKERS.map(callsTo).sort()).toEqual([1, 1, 1, 1, 1, 2]);
});

it.each(['20 ms after it starts', 'in the middle of the workers'])(
  'goes on when the stream that started it is dropped %s, and replays as if unbroken',
  async (when) => {
    const client = await tenantWithTrial(world.warrant);
    const [working, held] = [gate(), gate()];
    world.model.script = async (call) => {
      if (isWorker(call)) await (working.open(), held.opened);
      return call.honest;
    };
    const drop = new AbortController();
    const body = { goal: GOAL, autonomy: 'permissive' };
    const starting = send(client, 'POST', '/api/sessions', {
      body,
      headers: { accept: 'text/event-stream' },
      signal: drop.signal,
    });
    starting.then((response) => response.text()).catch(() => undefined);
    await (when.startsWith('20') ? starting.then(() => sleep(20)) : working.opened);
    drop.abort();

    const [{ session_id }] = (await client.json('GET', '/api/sessions')).items;
    const unbroken = watch(client, session_id);
    held.open();
    const { events, ending } = await unbroken;
    expect(ending.status).toBe('complete');
    expectWholeLog(events);
    expect((await watch(client, session_id)).events).toEqual(events);
  },
);

/** Text that does not compress away, and is the same every time. */
const noise = (seed, sentences) =>
  Array.from({ length: sentences }, (_, index) => {
    const word = createHash('sha256')
      .update(`${seed} ${index}`)
      .digest('base64url')
      .replace(/[^a-z]/gi, '');
    return `Zorvatide changed ${word} in gout.`;
  });

it('stores about twice the bytes for twice the steps, each with a result of 100 KB', async () => {
  let searches = 0;
  world.pubmed.find = (term) =>
    Array.from({ length: 20 }, (_, index) => ({
      pmid: String(8_000_000 + ++searches),
      title: `Zorvatide in gout ${index}`,
      abstract: noise(`${term} ${index}`, 80).join(' '),
    }));
  const storedFor = async (steps) => {
    const client = await world.warrant.tenant();
    const wanted = Array.from({ length: steps }, (_, index) => ({
      tool: 'pubmed_search',
      query: `zorvatide gout ${steps} ${index}`,
      purpose: '',
    }));
    world.model.script = ({ name, honest }) =>
      name === 'plan'
        ? { ...honest, plans: [{ ...honest.plans[0], searches: wanted, other_sources: 'skip' }] }
        : honest;
    const { session_id, events } = await runMission(client, { goal: GOAL });
    expect(ofType(events, 'sources_found')).toHaveLength(steps);
    const [{ bytes }] = await runSql(
      world.warrant.sandbox.env.DATABASE_URL,
      `select (select sum(length(deflated)) from blobs where tenant_id = sessions.tenant_id)
         + (select sum(pg_column_size(session_events)) from session_events where session_id = sessions.session_id) as bytes
       from sessions where session_id = '${session_id}'`,
    );
    return Number(bytes);
  };
  const ratio = (await storedFor(8)) / (await storedFor(4));
  world.pubmed.find = undefined;
  expect(ratio).toBeGreaterThan(1.5);
  expect(ratio).toBeLessThan(2.2);
});

it('writes a true report when five workers return 200 KB each to a small context, and says what was left out', async () => {
  const client = await tenantWithTrial(world.warrant);
  const LISTS = {
    pattern_matcher: 'isolated',
    comparison_synthesizer: 'disagreements',
    objection_explorer: 'harms',
    gap_detector: 'stated',
    timeline_builder: 'events',
  };
  world.model.script = ({ name, honest, sentences }) => {
    if (!(LISTS[name] in honest)) return honest;
    const claims = Array.from({ length: 150 }, (_, index) => {
      const { text, evidence } = sentences[index % sentences.length];
      return {
        text: `${text} `.repeat(Math.ceil(1_400 / text.length) + (index % 7)),
        kind: 'finding',
        evidence,
      };
    });
    expect(JSON.stringify(claims).length).toBeGreaterThan(200_000);
    return { ...honest, [LISTS[name]]: claims };
  };
  const { session_id } = await runMission(client, { goal: GOAL });
  const report = await client.report(session_id);
  expect(Math.max(...world.model.calls.map(({ prompt }) => prompt.length))).toBeLessThan(8_000 * 4);
  expect(world.model.calls.filter(isWriter)).toHaveLength(1);
  const judged = world.model.calls
    .flatMap(({ name, prompt }) => (name === 'rule_verdicts' ? prompt : []))
    .join();
  expect(report.claims.filter(({ text }) => !judged.includes(text))).toEqual([]);
  expect(report.sections[0].blocks).not.toEqual([]);
  expect(report.gaps).toContainEqual({
    reason: 'evidence_omitted',
    detail: expect.stringContaining("Workers' notes"),
  });
  for (const { source_id, start, end, quote } of report.claims
    .slice(0, 20)
    .flatMap(({ citations }) => citations))
    expect((await client.source(session_id, source_id)).text.slice(start, end)).toBe(quote);
});

it('names every source when each answers 401, and does not say that nothing was found', async () => {
  const refuser = await serveLoopback((_request, _body, response) => response.writeHead(401).end());
  const names = ['pubmed', 'clinical_trials', 'openfda'];
  const addresses = Object.fromEntries(names.map((name) => [`${name.toUpperCase()}_BASE_URL`, refuser.url]));
  const warrant = await Warrant.start({
    topology: 'servers',
    env: { WARRANT_SOURCES: names.join(), ...addresses },
  });
  try {
    const { ending } = await runMission(await warrant.tenant(), { goal: 'Is metformin safe?' });
    expect(ending.status).toBe('failed');
    for (const tool of ['pubmed_search', 'clinical_trial_search', 'fda_database'])
      expect(ending.reason).toMatch(new RegExp(`${tool}: [^_]*401`));
    expect(ending.reason).not.toMatch(/no results|nothing/i);
  } finally {
    await Promise.all([warrant.stop(), refuser.close()]);
  }
});

describe("a model's finish reason", () => {
  const end = (response, delta, finish) =>
    response
      .writeHead(200, { 'content-type': 'text/event-stream' })
      .end(`${streamChunk(delta)}${streamChunk({}, finish)}data: [DONE]\n\n`);
  const SEARCH = {
    index: 0,
    id: 'one',
    function: { name: 'rag_search', arguments: '{"query":"zorvatide urate"}' },
  };

  it.each([
    [
      'is tool_calls, with an answer and no call',
      (honest) => [{ content: JSON.stringify(honest) }, 'tool_calls'],
      0,
    ],
    ['is tool_calls, with nothing at all', () => [{}, 'tool_calls'], 0],
    ['is stop, with a whole call', () => [{ tool_calls: [SEARCH] }, 'stop'], 1],
  ])('that %s costs the session nothing', async (_how, reply, searches) => {
    world.model.script = ({ name, honest, response }) =>
      name === 'review' && callsTo('review') === 1 ? end(response, ...reply(honest)) : honest;
    const { events, ending } = await runMission(await tenantWithTrial(world.warrant), { goal: GOAL });
    expect(ending.status).toBe('complete');
    expect(ofType(events, 'cycle_started').flatMap(({ steps }) => steps)).toHaveLength(searches);
  });
});
