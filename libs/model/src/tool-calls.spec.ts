import fc from 'fast-check';
import { z } from 'zod';
import { Model, readModelSettings } from './index.js';
import { delta, says, startServer, streams } from './server.fixture.js';
import { ToolCalls } from './tool-calls.js';

const tools = [{ name: 'search', description: 'Searches.', parameters: { type: 'object' } }];
const call = (id, query) => ({
  id,
  type: 'function',
  function: { name: 'search', arguments: JSON.stringify({ query }) },
});

async function ask(handler, question = {}, environment = {}) {
  const server = await startServer(handler);
  const model = new Model(
    readModelSettings({ OPENAI_BASE_URL: server.url, WARRANT_MODEL: 'main', ...environment }),
  );
  const { signal } = new AbortController();
  const asked = {
    tier: 'fast',
    name: 'reply',
    schema: z.object({ text: z.string() }),
    messages: [],
    tools,
    signal,
    ...question,
  };
  const answer = await model.ask(asked).catch((error) => error);
  await model.close();
  server.close();
  return { answer, body: server.requests[0].body };
}

it('joins streamed calls however the server numbers and names their pieces', () => {
  const style = fc.record({
    index: fc.constantFrom('counted', 'from_one', 'always_zero', 'none'),
    id: fc.constantFrom('first_piece', 'every_piece', 'empty'),
    size: fc.integer({ min: 1, max: 40 }),
    interleaved: fc.boolean(),
  });
  fc.assert(
    fc.property(
      fc.array(fc.string(), { minLength: 1, maxLength: 4 }),
      style,
      (queries, { index, id, size, interleaved }) => {
        const wanted = queries.map((query, position) => call(`id${position}`, query));
        const pieces = wanted.map((one, position) =>
          one.function.arguments.match(new RegExp(`.{1,${size}}`, 'gs')).map((text, piece) => ({
            index: { counted: position, from_one: position + 1, always_zero: 0 }[index],
            id: id === 'every_piece' || (id === 'first_piece' && piece === 0) ? one.id : '',
            function: { name: piece === 0 ? 'search' : '', arguments: text },
            piece,
          })),
        );
        const canInterleave = ['counted', 'from_one'].includes(index) || id === 'every_piece';
        const merged = new ToolCalls();
        for (const piece of pieces
          .flat()
          .sort((one, other) => (interleaved && canInterleave ? one.piece - other.piece : 0)))
          merged.take(piece);

        const calls = merged.finish('own');
        expect(calls.map((one) => one.function)).toEqual(wanted.map((one) => one.function));
        expect(calls.map((one) => one.id)).toEqual(
          wanted.map((one, position) => (id === 'empty' ? `own_${position}` : one.id)),
        );
      },
    ),
    { seed: 7, numRuns: 400 },
  );
});

it('takes a whole call that finishes with "stop", and keeps what the provider needs back', async () => {
  const signed = { ...call('a', 'x'), extra_content: { google: { thought_signature: 'sig' } } };
  const { answer } = await ask(
    streams(delta({ reasoning_content: 'Look it up.' }), delta({ tool_calls: [signed] }, 'stop')),
  );
  expect(answer.turn).toEqual({
    role: 'assistant',
    content: null,
    reasoning_content: 'Look it up.',
    tool_calls: [signed],
  });
});

it('keeps a signature that comes on the message rather than on the call', async () => {
  const extra_content = { google: { thought_signature: 'sig' } };
  const { answer } = await ask(streams(delta({ extra_content, tool_calls: [call('a', 'x')] }, 'stop')));
  expect(answer.turn.extra_content).toEqual(extra_content);
});

it.each([
  ['"tool_calls" with no call', streams(delta({}, 'tool_calls'))],
  [
    'a call that was cut off',
    streams(delta({ tool_calls: [{ id: 'a', function: { name: 'search', arguments: '{"q' } }] }, 'length')),
  ],
])('never takes %s for an answer', async (_, handler) => {
  expect((await ask(handler)).answer.code).toBe('model_reply_unusable');
});

it('forbids calls when the model must answer', async () => {
  const { body } = await ask(says('{"text":"a"}'), { mustAnswer: true });
  expect(body).toMatchObject({ tools: [{ type: 'function', function: tools[0] }], tool_choice: 'none' });
});

it('sends no response format to a server that cannot have one beside tools', async () => {
  const { body, answer } = await ask(says('{"text":"a"}'), {}, { WARRANT_MODEL_JSON: 'prompt' });
  expect([body.response_format, answer.value]).toEqual([undefined, { text: 'a' }]);
  expect(body.messages[0].content).toContain('JSON Schema');
});

it('hands over text as it comes, and stops a reply that outgrows its budget', async () => {
  const pieces = [];
  const watch = () => ({ mostTokens: 5, onText: (piece) => pieces.push(piece) });
  const { answer } = await ask(streams(delta({ content: '{"text":"' }), delta({ content: 'x'.repeat(40) })), {
    watch,
  });
  expect(pieces).toEqual(['{"text":"', 'x'.repeat(40)]);
  expect(answer.facts).toMatchObject({ over_budget: true, usage: { completion_tokens: 13 } });
});
