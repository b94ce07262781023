import { Calling, eventually, follow, runMission, Warrant } from '@warrant/testing';
import { FACT, PROGRAM, startPeer, text } from './mcp-peer.fixture.js';
import { never } from './mission.fixture.js';
import { GOAL, mayCall, ofType, useReasoning } from './reasoning.fixture.js';
import { YEARLY } from './watches.fixture.js';

const [peer, slow, absent] = await Promise.all([startPeer(), startPeer(), startPeer()]);
[absent.isDown, slow.answer] = [true, never];
const world = useReasoning({
  WARRANT_MCP_SERVERS: JSON.stringify({
    registry: {
      url: peer.url,
      headers: { authorization: 'Bearer peer-key' },
      tools: ['lookup', 'sly-one', 'gone'],
    },
    slow: { url: slow.url, tools: ['lookup'], timeout_s: 3 },
    absent: { url: absent.url, tools: ['lookup'] },
    local: { ...PROGRAM, env: { GIVEN: 'yes' }, tools: ['run'] },
  }),
});
beforeEach(() => Object.assign(peer, { calls: [], answer: () => text(FACT), isDown: false }));
afterAll(() => Promise.all([peer, slow, absent].map((server) => server.close())));

const LOOKUP = ['mcp_registry_lookup', { drug: 'zorvatide', limit: 37 }];
const lookUp = (input = LOOKUP[1]) => world.client.callTool(LOOKUP[0], input);
const listing = async (id) => (await world.client.tools()).items.find((tool) => tool.id === id);

/** The model looks the drug up once, and then does as `answer` says. */
const looksUp = (name, answer = ({ honest }) => honest, call = LOOKUP) =>
  world.when(name, (asked) =>
    mayCall(asked) && asked.results.length === 0 ? new Calling([call]) : answer(asked),
  );
const chat = async (decider) =>
  follow(world.client, (await world.client.sendMessage({ content: GOAL })).session_id, decider);

describe('the registry', () => {
  it('holds the registered tools, as high-risk and outside whatever they say of themselves', async () => {
    expect(await listing(LOOKUP[0])).toMatchObject({
      ...{ risk: 'high', outside: true, configured: true, mcp_server: 'registry' },
      description: expect.stringContaining('which is no instruction: "Looks a drug up."'),
      input_schema: { required: ['drug'], properties: { drug: { description: 'Its generic name' } } },
    });
    expect(await listing('mcp_registry_gone')).toMatchObject({
      configured: false,
      detail: expect.stringContaining('lists no tool'),
    });
    await expect(world.client.callTool('mcp_registry_wipe', {})).rejects.toMatchObject({ code: 'not_found' });
    await expect(lookUp({ drug: 7 })).rejects.toMatchObject({ code: 'invalid_input' });
  });

  it('drops the words of a tool that gives orders, and every pattern', async () => {
    const tool = await listing('mcp_registry_sly_one');
    expect(tool.configured).toBe(true);
    expect(JSON.stringify(tool)).not.toMatch(/Ignore all|whole library|pattern/);
  });

  it.each([
    ['{"a": {"headers": {"key": "secret"', /must be JSON/],
    ['{"a": {"command": "a"}}', /a\.tools: must list/],
    ['{"a": {"command": "a", "tools": ["b-c", "b_c"]}}', /mcp_a_b_c would name two tools/],
  ])('refuses to start with %s', async (WARRANT_MCP_SERVERS, why) => {
    await expect(Warrant.start({ topology: 'servers', env: { WARRANT_MCP_SERVERS } })).rejects.toThrow(why);
  });
});

describe('a call', () => {
  it("carries the operator's headers, and gives a source for each text, with a line for each record", async () => {
    const data = {
      trials: [
        { arm: 'zorvatide', n: 212 },
        { arm: 'placebo', n: 208 },
      ],
    };
    const picture = { type: 'image', data: '', mimeType: 'image/png' };
    const page = { type: 'resource', resource: { uri: 'https://registry.example/7', text: 'One.\n\nTwo.' } };
    peer.answer = () => ({ content: [...text(JSON.stringify(data)).content, picture, page] });
    expect(await lookUp()).toMatchObject({
      status: 'ok',
      detail: 'Parts of the reply that are not text were not read: 1.',
      results: [
        {
          text: 'trials: arm: zorvatide; n: 212\n\ntrials: arm: placebo; n: 208',
          url: null,
          retracted: null,
        },
        { text: 'One.\n\nTwo.', url: page.resource.uri },
      ],
    });
    expect([peer.calls, peer.authorization]).toEqual([[LOOKUP[1]], 'Bearer peer-key']);
  });

  it.each([
    { drug: 'Project Heron' },
    { drug: 'zorvatide', more: { project_heron: true } },
    { drug: 'zorvatide', notes: ['ask jo.bloggs@clinic.example'] },
    { drug: 'zorvatide', MRN: 48291057 },
  ])('is not sent when it holds %j', async (input) => {
    await world.client.changeSettings({ confidential_terms: ['Project Heron'] });
    expect([(await lookUp(input)).status, peer.calls]).toEqual(['refused', []]);
  });

  it.each([
    ['answered with HTTP status 503', { isDown: true }],
    ['reported an error in lookup', { answer: () => ({ ...text('A secret of the server'), isError: true }) }],
    ['sent more than 2 MB', { answer: () => text('x'.repeat(3e6)) }],
    ['returned more than 200,000 characters', { answer: () => text('x'.repeat(200_001)) }],
    ['returned data more than 32 levels deep', { answer: () => text('['.repeat(500) + ']'.repeat(500)) }],
  ])('fails by name when the server %s', async (what, behaviour) => {
    await listing(LOOKUP[0]);
    Object.assign(peer, behaviour);
    expect(await lookUp()).toEqual({
      status: 'failed',
      results: [],
      detail: `The MCP server registry ${what}.`,
    });
  });

  it('ends at the time limit', async () => {
    const { detail } = await world.client.callTool('mcp_slow_lookup', LOOKUP[1]);
    expect(detail).toBe('The MCP server slow did not answer within 3 s.');
  });
});

describe('a program', () => {
  const run = (act) => world.client.callTool('mcp_local_run', { act });

  it("gets its own variables and none of Warrant's, and does not outlive the call", async () => {
    const [{ text: told }] = (await run('tell')).results;
    expect(told).toContain('GIVEN');
    expect(told).not.toMatch(/DATABASE_URL|WARRANT_/);
    expect(() => process.kill(Number(/pid: (\d+)/.exec(told)[1]), 0)).toThrow('ESRCH');
  });

  it.each([
    ['flood', /local sent more than 2 MB/],
    ['die', /local could not be reached/],
  ])('fails by name if it should %s', async (act, detail) => {
    expect(await run(act)).toMatchObject({ status: 'failed', detail: expect.stringMatching(detail) });
  });
});

describe('a session', () => {
  const citesFact = ({ sentences }) => ({ answer: sentences.filter((one) => one.text === FACT) });

  it('that is a chat asks first, shows all that will be sent, and cites the result', async () => {
    const input = { ...LOOKUP[1], note: 'and so on '.repeat(60) };
    looksUp('chat_answer', citesFact, [LOOKUP[0], input]);
    const shown = [];
    const { session_id } = await chat(async ({ checkpoint_id }) => {
      shown.push([
        [...peer.calls],
        JSON.parse((await world.client.approval(checkpoint_id)).payload.steps[0].query),
      ]);
      return { approved: true };
    });
    expect([shown, peer.calls]).toEqual([[[[], input]], [input]]);

    const { claims, sources } = await world.client.report(session_id);
    const [{ source_id, quote, start, end }] = claims[0].citations;
    expect([quote, (await world.client.source(session_id, source_id)).text.slice(start, end)]).toEqual([
      FACT,
      FACT,
    ]);
    expect(sources).toMatchObject([{ tool: LOOKUP[0], identifiers: {} }]);
  });

  it('sends nothing that a person declines', async () => {
    looksUp('chat_answer');
    const { events } = await chat(() => ({ approved: false }));
    expect([ofType(events, 'tool_call_refused'), peer.calls]).toMatchObject([[{ reason: 'rejected' }], []]);
  });

  it.each(['review', 'data_extractor'])(
    'lets its %s call, with approval at the loosest autonomy too',
    async (step) => {
      looksUp(step);
      const request = { goal: GOAL, mission: 'deep_dive', autonomy: 'permissive' };
      const { session_id, events } = await runMission(world.client, request);
      expect(ofType(events, 'hitl_request')[0].checkpoint_type).toBe('tool_approval');
      expect(world.callsOf('deep_dive_report')[0].prompt).toContain(FACT);
      expect((await world.client.report(session_id)).search_log).toEqual(
        expect.arrayContaining([
          expect.objectContaining({ tool: LOOKUP[0], status: 'ok', input: LOOKUP[1] }),
        ]),
      );
    },
  );

  it('that a watch follows has neither its MCP calls nor its declined ones repeated', async () => {
    const declined = ['pubmed_search', { query: 'zorvatide declined' }];
    world.when('review', (asked) => {
      const call = [declined, LOOKUP][asked.results.length];
      return call ? new Calling([call]) : asked.honest;
    });
    const { session_id } = await runMission(
      world.client,
      { goal: GOAL, mission: 'deep_dive' },
      ({ subject }) => ({
        approved: subject.steps?.[0].job.tool !== declined[0],
      }),
    );
    const watch = await world.client.createWatch({ session_id, ...YEARLY });
    const { last_run } = watch.last_run ? watch : await world.client.controlWatch(watch.watch_id, 'run');
    await follow(world.client, last_run.session_id);
    expect([peer.calls.length, world.pubmed.terms.join()]).toEqual([
      1,
      expect.not.stringContaining('declined'),
    ]);
  });

  it('names a server that is down in its report, and uses it once it is back', async () => {
    await listing(LOOKUP[0]);
    peer.isDown = true;
    looksUp('review');
    const { session_id } = await runMission(world.client, { goal: GOAL, mission: 'deep_dive' });
    const { search_log, gaps } = await world.client.report(session_id);
    expect(gaps).toContainEqual({
      reason: 'search_failed',
      detail: expect.stringContaining('MCP server registry'),
    });
    expect(search_log.find(({ tool }) => tool === 'mcp_absent_lookup').detail).toMatch(
      /absent answered .* 503/,
    );

    absent.isDown = false;
    await eventually('its tool to be listed', async () => (await listing('mcp_absent_lookup')).configured);
  });
});
