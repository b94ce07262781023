import { getEventListeners } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import fc from 'fast-check';
import { z } from 'zod';
import { Model, readModelSettings } from './index.js';
import { Reply } from './reply.js';
import { answers, delta, event, says, startServer, streams } from './server.fixture.js';

const schema = z.object({ city: z.string(), note: z.string().nullable() });
const value = { city: 'Zürich', note: null };
const text = JSON.stringify(value);
const messages = [
  { role: 'system', content: 'Be brief.' },
  { role: 'user', content: 'Where to go' },
];

const opened = [];
afterAll(() => Promise.all(opened.map((resource) => resource.close())));

async function serve(handlers, environment = {}) {
  const server = await startServer(...handlers);
  const model = new Model(
    readModelSettings({ OPENAI_BASE_URL: server.url, WARRANT_MODEL: 'main', ...environment }),
  );
  opened.push(model, server);
  const ask = (signal = new AbortController().signal) =>
    model.ask({ tier: 'deep', name: 'place', schema, messages, signal });
  return { ...server, ask, failure: (signal) => ask(signal).catch((error) => error) };
}

describe('a request', () => {
  it('carries the key, the tier and a strict schema, and nothing that a reasoning model refuses', async () => {
    const { ask, requests } = await serve([says(text)], {
      OPENAI_API_KEY: 'secret',
      WARRANT_MODEL_DEEP: 'big',
    });
    expect(await ask()).toEqual({
      value,
      text,
      model: 'big',
      usage: { prompt_tokens: 10, completion_tokens: 5 },
    });
    expect(requests[0]).toMatchObject({
      url: '/v1/chat/completions',
      headers: { authorization: 'Bearer secret' },
    });
    expect(requests[0].body).toEqual({
      model: 'big',
      messages,
      stream: true,
      stream_options: { include_usage: true },
      response_format: {
        type: 'json_schema',
        json_schema: {
          name: 'place',
          strict: true,
          schema: expect.objectContaining({ required: ['city', 'note'], additionalProperties: false }),
        },
      },
    });
  });

  it('puts the schema in the prompt for a server without json_schema', async () => {
    const { ask, requests } = await serve([says(text)], { WARRANT_MODEL_JSON: 'object' });
    await ask();
    const { body, headers } = requests[0];
    expect(headers.authorization).toBeUndefined();
    expect(body.response_format).toEqual({ type: 'json_object' });
    expect(body.messages).toEqual([
      { role: 'system', content: expect.stringMatching(/^Be brief.*"city"/s) },
      messages[1],
    ]);
  });
});

describe('a reply', () => {
  it.each([
    ['in a code fence', says(`\`\`\`json\n${text}\n\`\`\`\n`)],
    ['in one JSON body', answers(200, { choices: [{ message: { content: text }, finish_reason: 'stop' }] })],
    [
      'after reasoning',
      streams({ choices: [] }, delta({ reasoning: 'Hm' }), delta({ content: text }, 'stop')),
    ],
    ['in parts', streams(delta({ content: [{ type: 'thinking' }, { type: 'text', text }] }, 'stop'))],
  ])('is read %s', async (_, handler) => {
    expect((await (await serve([handler])).ask()).value).toEqual(value);
  });

  it('is the same wherever the network splits it', () =>
    fc.assert(
      fc.asyncProperty(
        fc.array(fc.string({ unit: 'grapheme' })),
        fc.integer({ min: 1, max: 90 }),
        fc.constantFrom('\n', '\r\n'),
        async (words, size, newline) => {
          const events = [...words.map((content) => delta({ content })), delta({}, 'stop')].map(event);
          const bytes = Buffer.from(events.join(': comment\n').replaceAll('\n', newline));
          const packets = Array.from({ length: Math.ceil(bytes.length / size) }, (_, index) =>
            bytes.subarray(index * size, (index + 1) * size),
          );
          const reply = new Reply(0);
          await reply.read(new Response(ReadableStream.from(packets)));
          expect(reply.text).toBe(words.join(''));
        },
      ),
      { seed: 1, numRuns: 50 },
    ));

  it('counts reasoning that only the total shows', async () => {
    const usage = { prompt_tokens: 30, completion_tokens: 6, total_tokens: 100 };
    const { ask } = await serve([streams({ ...delta({ content: text }, 'stop'), usage })]);
    expect((await ask()).usage).toEqual({ prompt_tokens: 30, completion_tokens: 70 });
  });

  it('has its usage estimated when the server sends none', async () => {
    const { ask } = await serve([
      streams(delta({ reasoning_content: 'x'.repeat(11), content: text }, 'stop')),
    ]);
    expect((await ask()).usage).toEqual({ prompt_tokens: 5, completion_tokens: 10 });
  });

  it.each([
    ['refused', streams(delta({ refusal: 'Zürich is off limits' }, 'stop'))],
    ['cut off', says(text, 'length')],
    ['content filter', says(text, 'content_filter')],
    ['no text', says('')],
    ['not valid JSON', says('Zürich, I think')],
    ['schema at note', says('{"city":"Bern","note":["Zürich"]}')],
  ])('is unusable, unquoted and not retried: %s', async (flaw, handler) => {
    const { failure, requests } = await serve([handler]);
    const problem = await failure();
    expect(problem).toMatchObject({ code: 'model_reply_unusable', message: expect.stringContaining(flaw) });
    expect(problem.message).not.toContain('Zürich');
    expect(problem.facts.usage.prompt_tokens).toBeGreaterThan(0);
    expect(requests).toHaveLength(1);
  });
});

describe('a transport fault', () => {
  const begun = (response, then) => response.write(event(delta({ content: '{"ci' })), then);

  it.concurrent.each([
    ...[408, 409, 429, 503].map((status) => [status, answers(status)]),
    ['a connection lost before the headers', (response) => response.destroy()],
    ['a connection lost in the body', (response) => begun(response, () => response.destroy())],
    [
      'an error in the stream',
      streams(delta({ content: text }, 'stop'), { error: { message: 'Overloaded' } }),
    ],
    ['a stream with no finish', streams(delta({ content: text }))],
    ['silence before the headers', () => {}],
    ['silence in the body', (response) => begun(response)],
  ])('is retried: %s', async (_, handler) => {
    const { ask, requests } = await serve([handler, says(text)], { WARRANT_MODEL_TIMEOUT_S: '1' });
    expect((await ask()).text).toBe(text);
    expect(requests).toHaveLength(2);
  });

  it.concurrent('is not seen in a slow reply that sends blank lines', async () => {
    const slow = async (response) => {
      for (let line = 0; line < 25; line++) await sleep(100, response.write('\n'));
      response.end(event(delta({ content: text }, 'stop')));
    };
    const { ask, requests } = await serve([slow], { WARRANT_MODEL_TIMEOUT_S: '1' });
    expect((await ask()).value).toEqual(value);
    expect(requests).toHaveLength(1);
  });

  it.concurrent('waits as long as the server asks', async () => {
    const { ask, requests } = await serve([answers(429, {}, { 'retry-after': '1' }), says(text)]);
    await ask();
    expect(requests[1].at - requests[0].at).toBeGreaterThan(990);
  });

  it.concurrent(
    'ends with the model, its host, the cause and the tokens spent, but not the key',
    async () => {
      const handlers = [
        streams(delta({ content: '{"ci' })),
        answers(500, [{ error: { message: 'Bad secret' } }]),
      ];
      const { failure, host } = await serve(handlers, { OPENAI_API_KEY: 'secret' });
      expect(await failure()).toMatchObject({
        code: 'model_failed',
        message: `The model main at ${host} failed 4 times: it answered 500: Bad [key].`,
        facts: { usage: { prompt_tokens: 5, completion_tokens: 1 } },
      });
    },
  );

  it.concurrent('names a server that is not listening', async () => {
    const { failure, close } = await serve([]);
    close();
    expect((await failure()).message).toContain('ECONNREFUSED');
  });

  it.each([
    ['OPENAI_API_KEY', answers(401)],
    ['No such model', answers(404, { detail: 'No such model' })],
    ['307', answers(307, {}, { location: '/elsewhere' })],
    ['context length', answers(500, { error: { message: 'Over the context length' } })],
    ['No credit', answers(429, { error: { message: 'No credit', code: 'insufficient_quota' } })],
    ['Request too large', answers(429, { error: { message: 'Request too large for main' } })],
    ['a wait of 3600 s', answers(429, {}, { 'retry-after': '3600' })],
  ])('is not retried when that cannot help: %s', async (cause, handler) => {
    const { failure, requests } = await serve([handler]);
    expect(await failure()).toMatchObject({ code: 'model_failed', message: expect.stringContaining(cause) });
    expect(requests).toHaveLength(1);
  });
});

describe('a rate limit', () => {
  it('is waited out, however often it refuses a call', async () => {
    const { ask, requests } = await serve([...Array(10).fill(answers(429)), says(text)]);
    expect((await ask()).value).toEqual(value);
    expect(requests).toHaveLength(11);
  });

  it('lets a crowd through a few at a time, with few refusals', async () => {
    let inFlight = 0;
    const twoAtOnce = async (response) => {
      if (inFlight >= 2) return answers(429, {}, { 'retry-after-ms': '20' })(response);
      inFlight += 1;
      await sleep(20);
      inFlight -= 1;
      says(text)(response);
    };
    const { ask, requests } = await serve([twoAtOnce]);
    const replies = await Promise.all(Array.from({ length: 30 }, () => ask(new AbortController().signal)));
    expect(replies.map((reply) => reply.value)).toEqual(Array(30).fill(value));
    // With each call retrying by itself, there would be some 240.
    expect(requests.length).toBeLessThan(150);
  });

  it('fails a call at last, when it never lifts', async () => {
    const { failure } = await serve([answers(429)], { WARRANT_MODEL_QUEUE_S: '0.2' });
    expect(await failure()).toMatchObject({ code: 'model_failed', message: expect.stringContaining('429') });
  });
});

describe('an outage', () => {
  it('is waited out by a model that has answered before', async () => {
    const { ask, requests } = await serve([says(text), ...Array(10).fill(answers(503)), says(text)]);
    await ask();
    expect((await ask()).value).toEqual(value);
    expect(requests).toHaveLength(12);
  });

  it('fails calls once it has lasted too long, and later ones without that wait', async () => {
    const { ask, failure, requests } = await serve([says(text), answers(503)], {
      WARRANT_MODEL_OUTAGE_S: '0.3',
    });
    await ask();
    expect(await failure()).toMatchObject({ code: 'model_failed', message: expect.stringContaining('503') });
    const before = requests.length;
    await failure();
    expect(requests).toHaveLength(before + 4);
  });

  it('is not what one call meets while others are answered', async () => {
    const afterAnother = async (response) => answers(500)(response, await ask());
    const { ask, failure } = await serve(
      Array(4)
        .fill([afterAnother, says(text)])
        .flat(),
    );
    expect((await failure()).message).toContain('failed 4 times');
  });
});

describe('a signal', () => {
  it.each([
    ['before the headers', () => {}],
    ['in the body', (response) => response.write('\n')],
    ['during a back-off', answers(429, {}, { 'retry-after': '60' })],
  ])('rejects with its reason %s', async (_, handler) => {
    const controller = new AbortController();
    const abortSoon = (response) => {
      handler(response);
      setTimeout(() => controller.abort('cancelled'), 50);
    };
    expect(await (await serve([abortSoon])).failure(controller.signal)).toBe('cancelled');
  });

  it('keeps no listener after a call', async () => {
    const { signal } = new AbortController();
    await (await serve([says(text)])).ask(signal);
    expect(getEventListeners(signal, 'abort')).toEqual([]);
  });
});
