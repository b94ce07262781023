import { once } from 'node:events';
import { get } from 'node:http';
import { follow, runMission } from '@warrant/testing';
import {
  expectWholeLog,
  GOAL,
  ofType,
  problemOf,
  reaches,
  runUntil,
  send,
  useWarrant,
  watch,
} from './mission.fixture.js';

const world = useWarrant('servers', { env: { WARRANT_KEEP_ALIVE_MS: '100' } });
let client;

beforeEach(async () => (client = await world.warrant.tenant()));

const stream = (session_id, options, viewer = client) =>
  send(viewer, 'GET', `/api/sessions/${session_id}/stream`, options);
const after = (id) => ({ headers: { 'last-event-id': String(id) } });

/** The stored events among the whole frames of a stream. */
const eventsIn = (text) =>
  [...text.matchAll(/^id: (\d+)\nevent: (\w+)\ndata: (.+)\n\n/gm)].map(([, id, type, data]) => {
    const event = JSON.parse(data);
    expect(event).toMatchObject({ seq: Number(id), type, at: new Date(event.at).toISOString() });
    return event;
  });

it('replays from the start or from after Last-Event-ID, and then closes', async () => {
  const { session_id, events } = await runMission(client, { goal: GOAL });
  const whole = await stream(session_id);
  expect(whole.headers.get('content-type')).toContain('text/event-stream');
  expect(eventsIn(await whole.text())).toEqual(events);
  for (const id of [1, 17, events.length - 1, events.length])
    expect(eventsIn(await (await stream(session_id, after(id))).text())).toEqual(events.slice(id));
});

it('refuses a Last-Event-ID that the session never gave', async () => {
  const { session_id } = await runUntil(client, 'plan_approval');
  for (const id of ['soon', -1, 1.5, 1e12])
    expect(await problemOf(stream(session_id, after(id)))).toMatchObject({ status: 422 });
});

it('answers a start with the stream, when asked to', async () => {
  const body = { goal: GOAL, autonomy: 'permissive' };
  const response = await send(client, 'POST', '/api/sessions', {
    body,
    headers: { accept: 'text/event-stream' },
  });
  const [{ session_id }] = (await client.json('GET', '/api/sessions')).items;
  const { events } = await follow(client, session_id);
  expect(eventsIn(await response.text())).toEqual(events);
});

it('sends keep-alives while nothing happens, until the key is revoked', async () => {
  const { session_id } = await runUntil(client, 'plan_approval');
  const { key_id, api_key } = await client.createKey({ name: 'brief', role: 'viewer' });
  const { body } = await stream(session_id, {}, world.warrant.clientFor(api_key));
  let [text, revoked] = ['', false];
  for await (const chunk of body) {
    text += Buffer.from(chunk).toString();
    if (revoked || (text.match(/^:/gm) ?? []).length < 3) continue;
    await client.json('DELETE', `/api/keys/${key_id}`);
    revoked = true;
  }
  expect(revoked).toBe(true);
});

it('gives each event once to a viewer who is dropped every 20 ms', async () => {
  const { session_id } = await client.start({ goal: GOAL });
  const [running, seen] = [follow(client, session_id), []];
  while (seen.at(-1)?.type !== 'session_complete') {
    const drop = new AbortController();
    const { body } = await stream(session_id, { ...after(seen.length), signal: drop.signal });
    setTimeout(() => drop.abort(), 20);
    const chunks = [];
    await body
      .pipeTo(new WritableStream({ write: (chunk) => void chunks.push(chunk) }))
      .catch(() => undefined);
    seen.push(...eventsIn(Buffer.concat(chunks).toString()));
  }
  expect(seen).toEqual((await running).events);
});

it('runs the same with no viewer as with fifty and one that never reads', async () => {
  const request = { goal: GOAL, autonomy: 'permissive' };
  const unseen = await client.start(request);
  await reaches(client, unseen.session_id, 'complete');

  const { session_id } = await client.start(request);
  const { url, key } = client.connection;
  const stalled = get(`${url}/api/sessions/${session_id}/stream`, {
    headers: { authorization: `Bearer ${key}` },
  });
  stalled.on('response', ({ socket }) => socket.pause());
  const [, ...runs] = await Promise.all([
    once(stalled, 'response'),
    ...Array.from({ length: 50 }, () => watch(client, session_id)),
  ]);
  stalled.destroy();

  expectWholeLog(runs[0].events);
  expect(new Set(runs.map(({ events }) => JSON.stringify(events))).size).toBe(1);
  const work = ({ events, ending }) => [
    ending.status,
    ofType(events, 'subagent_spawned')
      .map((one) => one.agent_type)
      .sort(),
  ];
  expect(work(runs[0])).toEqual(work(await watch(client, unseen.session_id)));
});
