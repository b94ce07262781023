import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { Window } from 'happy-dom';
import { createElement } from 'react';
import { createRoot } from 'react-dom/client';
import { frames, useServer } from './server.fixture.js';
import { useSession } from './use-session.js';

const server = useServer();
const window = (globalThis.window = new Window());

it('starts a session, follows it, decides, catches up after a pause, and stops', async () => {
  const streams = [];
  server.handle = ({ method }, response) =>
    method === 'GET' ? streams.push(response) : response.end('{"session_id":"one"}');
  let [session, seq] = [undefined, 0];
  const Probe = ({ paused }) => void (session = useSession(server.client, undefined, { paused }));
  const root = createRoot(window.document.createElement('div'));
  const until = async (holds) => {
    while (!holds()) await sleep(10);
  };
  const send = (...events) =>
    streams
      .at(-1)
      .write(
        frames(events.map((event) => (event.type === 'token_stream' ? event : { ...event, seq: ++seq }))),
      );
  const token = (step_id, text) => ({ type: 'token_stream', step_id, text });

  root.render(createElement(Probe));
  await until(() => session?.status === 'idle');
  await session.start({ goal: 'Why?' });
  await until(() => streams.length === 1);
  send(
    { type: 'session_started' },
    { type: 'reasoning_step', phase: 'action' },
    token('plan', 'One. '),
    token('plan', 'Two.'),
    token('other', 'Wrong.'),
    { type: 'hitl_request', checkpoint_id: 'first' },
  );
  await until(() => session.status === 'awaiting_approval');
  expect(session).toMatchObject({
    phase: 'action',
    connection: 'open',
    texts: { plan: 'One. Two.', other: 'Wrong.' },
    approvals: [{ checkpoint_id: 'first' }],
  });
  await session.decide({ approved: true });
  expect(server.requests.at(-1).url).toBe('/api/approvals/first/decision');

  root.render(createElement(Probe, { paused: true }));
  await once(streams[0], 'close');
  root.render(createElement(Probe, { paused: false }));
  await until(() => streams.length === 2);
  expect(server.requests.at(-1).headers['last-event-id']).toBe('3');
  send(
    { type: 'text_retracted', step_id: 'other' },
    { type: 'text_kept', step_id: 'plan', text: 'Kept.' },
    { type: 'hitl_approved', checkpoint_id: 'first' },
  );
  await until(() => session.status === 'running');
  expect([session.texts, session.approvals, session.events.map(({ seq }) => seq)]).toEqual([
    { plan: 'Kept.' },
    [],
    [1, 2, 3, 4, 5, 6],
  ]);
  await expect(session.decide({ approved: true })).rejects.toMatchObject({ code: 'conflict' });

  session.stop();
  await once(streams[1], 'close');
  root.unmount();
});
