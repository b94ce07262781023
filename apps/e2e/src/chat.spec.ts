import { Calling, Warrant } from '@warrant/testing';
import { GOAL, mayCall, ofType, postForStream, useReasoning } from './reasoning.fixture.js';

const world = useReasoning();
const SEARCH = ['rag_search', { query: 'zorvatide migraine' }];

const send = (body = {}, route = 'messages', onEvent) =>
  postForStream(world.client, `/api/chat/${route}`, { content: GOAL, ...body }, onEvent);
const conversation = ([{ conversation_id }]) =>
  world.client.json('GET', `/api/chat/conversations/${conversation_id}`);
const lastResults = () =>
  world
    .callsOf('chat_answer')
    .at(-1)
    .request.messages.filter(({ role }) => role === 'tool')
    .map(({ content }) => content);
const refusals = (events) => ofType(events, 'tool_call_refused').map(({ reason }) => reason);

/** A model that makes these turns' calls, and then answers with `answer` or honestly. */
const takingTurns = (turns, answer = ({ honest }) => honest) =>
  world.when('chat_answer', (call) => {
    const turn = turns[call.request.messages.filter(({ tool_calls }) => tool_calls).length];
    return turn ? new Calling(turn) : answer(call);
  });

describe.each(['messages', 'messages_two_stage'])('POST /api/chat/%s', (route) => {
  it('searches and answers on one stream, cites like a report, and stores the answer once', async () => {
    takingTurns([[SEARCH]]);
    const events = await send({}, route);
    const [kept] = ofType(events, 'text_kept');
    const live = ofType(events, 'token_stream');
    expect(live.map(({ text }) => text.trim())).toEqual(kept.claims.map(({ text }) => text));
    expect(live[0]).toMatchObject({ phase_index: 2, cycle_index: 1, hasId: false });
    expect([ofType(events, 'hitl_request'), events.at(-1).status]).toEqual([[], 'complete']);

    const { messages } = await conversation(events);
    expect(messages.map(({ role, content }) => [role, content])).toEqual([
      ['user', GOAL],
      ['assistant', kept.text],
    ]);
    const [{ source_id, quote, start, end }] = messages[1].claims[0].citations;
    expect((await world.client.source(kept.session_id, source_id)).text.slice(start, end)).toBe(quote);
  });

  it('refuses a repeated call before it runs, however it is spelt, and then forces an answer', async () => {
    const spellings = [
      { query: 'zorvatide migraine' },
      { max_results: 20, query: ' Zorvatide  MIGRAINE' },
      { query: 'zorvatide migraine' },
    ];
    world.when('chat_answer', (call) =>
      mayCall(call) ? new Calling([['rag_search', spellings[call.results.length]]]) : call.honest,
    );
    const events = await send({}, route);
    expect([ofType(events, 'tool_call_started').length, refusals(events)]).toEqual([
      1,
      ['duplicate', 'duplicate'],
    ]);
    expect(lastResults()[1]).toContain('already made this call');
    expect(ofType(events, 'text_kept')[0].claims.length).toBeGreaterThan(0);
  });
});

it.each([
  ['messages', 2, []],
  ['messages_two_stage', 1, ['one_at_a_time']],
])('%s runs %i of two calls in one phase, and both get a result', async (route, run, refused) => {
  takingTurns([[SEARCH, ['rag_search', { query: 'zorvatide sleep' }]]]);
  const events = await send({}, route);
  expect([ofType(events, 'tool_call_complete').length, refusals(events), lastResults().length]).toEqual([
    run,
    refused,
    2,
  ]);
});

it('tells the model what was wrong with a call, and goes on', async () => {
  takingTurns([
    [
      ['delete_everything', {}],
      ['rag_search', { words: 'zorvatide' }],
    ],
    [SEARCH],
  ]);
  const events = await send();
  expect(lastResults().slice(0, 2)).toEqual([
    expect.stringContaining('The tools are: rag_search'),
    expect.stringContaining('query'),
  ]);
  expect(events.at(-1).status).toBe('complete');
});

it('computes on figures from the evidence, and refuses made-up ones', async () => {
  const calculations = [
    ['calculator', { expression: '48 - 31' }],
    ['calculator', { expression: '97.3 - 31' }],
  ];
  takingTurns([[SEARCH], calculations], ({ sentences }) => ({
    answer: [{ ...sentences.at(-1), kind: 'computed' }],
  }));
  const [kept] = ofType(await send(), 'text_kept');
  expect(lastResults().at(-1)).toContain('The figure 97.3 is in neither');
  expect(kept.claims).toMatchObject([{ kind: 'computed', text: expect.stringContaining('17') }]);
});

it('never sends an invented claim, and retracts one that the judge then withholds', async () => {
  world.model.script = ({ name, honest, results, sentences }) => {
    if (name === 'claim_verdicts') return { verdicts: honest.verdicts.slice(0, 1) };
    if (name !== 'chat_answer') return honest;
    return results.length === 0
      ? new Calling([SEARCH])
      : { answer: [sentences[0], { ...sentences[0], text: 'Zorvatide cured 99% of adults.' }, sentences[1]] };
  };
  const events = await send();
  expect(JSON.stringify(events)).not.toContain('99%');
  expect(events.map(({ type }) => type).filter((type) => /^t(oken|ext)_/.test(type))).toEqual([
    'token_stream',
    'token_stream',
    'text_retracted',
    'text_kept',
  ]);
  expect(ofType(events, 'text_kept')[0].claims).toHaveLength(1);
});

it('remembers earlier turns, and asks before a model that has read the library goes outside', async () => {
  const outside = [[['pubmed_search', { query: 'zorvatide' }]]];
  takingTurns(outside);
  expect(ofType(await send(), 'hitl_request')).toEqual([]);

  takingTurns([[SEARCH]]);
  const first = await send();
  takingTurns(outside);
  world.pubmed.terms.length = 0;
  const decline = ({ type, checkpoint_id }) =>
    type === 'hitl_request' && world.client.decide(checkpoint_id, { approved: false });
  const second = await send(
    { content: 'And in children?', conversation_id: first[0].conversation_id },
    'messages',
    decline,
  );

  expect([refusals(second), world.pubmed.terms]).toEqual([['rejected'], []]);
  expect(world.callsOf('chat_answer').at(-1).prompt).toContain(ofType(first, 'text_kept')[0].text);
  expect((await conversation(first)).messages.map(({ role }) => role)).toEqual([
    'user',
    'assistant',
    'user',
    'assistant',
  ]);
});

it("does not open another tenant's conversation", async () => {
  const [{ conversation_id }] = await send();
  const stranger = await world.warrant.tenant();
  for (const [method, path, body] of [
    ['GET', `/api/chat/conversations/${conversation_id}`],
    ['POST', '/api/chat/messages', { content: 'Hello', conversation_id }],
  ]) {
    await expect(stranger.json(method, path, body)).rejects.toMatchObject({ code: 'not_found' });
  }
});

it('quotes the library when there is no model, and can have its two-stage route switched off', async () => {
  const plain = await Warrant.start({
    topology: 'servers',
    env: {
      ...world.warrant.sandbox.env,
      TWO_STAGE_ENABLED: 'false',
      WARRANT_NAMESPACE: `${world.warrant.sandbox.env.WARRANT_NAMESPACE}_b`,
    },
  });
  try {
    const client = plain.clientFor(world.client.connection.key);
    const [kept] = ofType(await postForStream(client, '/api/chat/messages', { content: GOAL }), 'text_kept');
    expect(kept.claims.map(({ quoted }) => quoted)).toEqual(expect.arrayContaining([true]));
    await expect(
      client.json('POST', '/api/chat/messages_two_stage', { content: GOAL }),
    ).rejects.toMatchObject({ code: 'not_found' });
  } finally {
    await plain.stop();
  }
});
