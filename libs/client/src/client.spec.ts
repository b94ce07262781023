import fc from 'fast-check';
import { Client } from './client.js';
import { frames, refuse, useServer } from './server.fixture.js';

const server = useServer();

const LOG = ['session_started', 'warning', 'warning', 'session_complete'].map((type, index) => ({
  type,
  seq: index + 1,
  detail: 'µg → 5 ≥ 4',
}));
const rest = ({ headers }) => frames(LOG.slice(Number(headers['last-event-id'])));

async function collect(options) {
  const events = [];
  for await (const event of server.client.events('id', options)) events.push(event);
  return events;
}

it('gives each event once, at whatever byte the connection breaks', async () => {
  const property = fc.asyncProperty(fc.nat(frames(LOG).length), async (cut) => {
    let broken = false;
    server.handle = (request, response) => {
      if (broken) return response.end(rest(request));
      broken = true;
      response.write(Buffer.from(rest(request)).subarray(0, cut), () => response.destroy());
    };
    expect(await collect()).toEqual(LOG);
  });
  await fc.assert(property, { seed: 1, numRuns: 8 });
});

it("rides out silence before and after the headers, a proxy's error and a rate limit", async () => {
  const troubles = [
    () => undefined,
    (response) => response.write(frames(LOG.slice(0, 2))),
    (response) => response.writeHead(502).end('Bad gateway'),
    (response) => refuse(response, 429, 'rate_limited', { retry_after_s: 0 }),
  ];
  server.handle = (request, response) =>
    troubles.length > 0 ? troubles.shift()(response) : response.end(rest(request));
  expect(await collect({ silenceMs: 300 })).toEqual(LOG);
});

it('gives up when it is refused, out of patience or aborted', async () => {
  server.handle = (_, response) => refuse(response, 404, 'not_found');
  await expect(collect()).rejects.toMatchObject({ name: 'Problem', code: 'not_found' });
  server.handle = (_, response) => response.destroy();
  await expect(collect({ patienceMs: 0 })).rejects.toMatchObject({ code: 'unavailable' });

  const stopping = new AbortController();
  server.handle = (_, response) => response.write(': keep-alive\n\n');
  await expect(
    collect({ signal: stopping.signal, onConnection: () => stopping.abort() }),
  ).rejects.toMatchObject({ name: 'AbortError' });
});

it("throws the server's problem, with its facts", async () => {
  server.handle = (_, response) => refuse(response, 422, 'invalid_input', { missing: ['draft'] });
  await expect(server.client.start({ goal: 'Check it.' })).rejects.toMatchObject({
    status: 422,
    message: 'It is invalid_input.',
    facts: { missing: ['draft'] },
  });
});

it('escapes ids and filters, and sends a key or else the CSRF header', async () => {
  server.handle = (_, response) => response.end();
  await server.client.source('a/../b', 'S1?x');
  await new Client({ url: server.client.connection.url }).sessions({ cursor: 'a&b', status: undefined });
  expect(
    server.requests.map(({ url, headers }) => [url, headers.authorization, headers['x-warrant-csrf']]),
  ).toEqual([
    ['/api/sessions/a%2F..%2Fb/sources/S1%3Fx', 'Bearer key', undefined],
    ['/api/sessions?cursor=a%26b', undefined, '1'],
  ]);
});

it('repeats an upload through a rate limit and an outage, but not at an address that never answered', async () => {
  const troubles = [
    (response) => response.destroy(),
    (response) => refuse(response, 429, 'rate_limited', { retry_after_s: 0 }),
    (response) => response.destroy(),
    (response) => response.end('<h1>Down for maintenance</h1>'),
    (response) => response.end('{"document_id": "one"}'),
  ];
  server.handle = (request, response) => request.resume().on('end', () => troubles.shift()(response));
  const client = new Client(server.client.connection);
  await expect(client.upload('a.md', 'Text.')).rejects.toMatchObject({ code: 'unavailable' });
  expect(await client.upload('a.md', 'Text.')).toEqual({ document_id: 'one' });
});

it('stops repeating when it is refused, or out of patience', async () => {
  const client = new Client({ ...server.client.connection, patienceMs: 100 });
  server.handle = (_, response) => refuse(response, 429, 'quota_exceeded');
  await expect(client.upload('a.md', 'Text.')).rejects.toMatchObject({ code: 'quota_exceeded' });
  server.handle = (_, response) => refuse(response, 503, 'unavailable');
  await expect(client.whenRead('one')).rejects.toMatchObject({ code: 'unavailable' });
});
