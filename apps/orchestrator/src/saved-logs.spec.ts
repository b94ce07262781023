import fs from 'node:fs';
import { EventBody } from '@warrant/contracts';
import { decide, openTasks, replay, statusOf } from '@warrant/engine';
import { EVENT_FORMAT, readEvents } from '@warrant/store';

// Each file is one session's rows, as a release of that format stored them. Never edit one. To add one:
//   psql -At -c "select json_build_object('seq', seq, 'at', at, 'format', format, 'type', type, 'body', body)
//                from session_events where session_id = '…' order by seq" > saved-logs/<format>/<name>.jsonl
const SAVED = new URL('../saved-logs/', import.meta.url);

const formats = Array.from({ length: EVENT_FORMAT }, (_, index) => index + 1);
const paths = formats.flatMap((format) =>
  fs.readdirSync(new URL(`${format}`, SAVED)).map((name) => `${format}/${name}`),
);

function rowsOf(path) {
  const lines = fs.readFileSync(new URL(path, SAVED), 'utf8').trim().split('\n');
  return lines.map((line) => JSON.parse(line)).map((row) => ({ ...row, at: new Date(row.at) }));
}

const eventsOf = (rows) => readEvents(async () => rows, 'saved');

describe.each(paths)('the saved log %s', (path) => {
  let events;
  beforeAll(async () => (events = await eventsOf(rowsOf(path))));

  it('is read with no field lost', () => {
    for (const event of events) {
      const { session_id, seq, at } = event;
      expect({ ...EventBody.parse(event), session_id, seq, at }).toEqual(event);
    }
  });

  it('replays to the ending that it recorded', () => {
    const { status, usage } = events.at(-1);
    const state = replay(events);
    expect({ status: statusOf(state), usage: state.usage }).toEqual({ status, usage });
  });

  it('could have gone on after an upgrade at any commit', () => {
    let state;
    for (const [index, event] of events.slice(0, -1).entries()) {
      state = replay([event], state);
      const next = events[index + 1];
      if (next.at === event.at) continue;
      const waitsFor = [...openTasks(state), ...state.approvals];
      expect([event.seq, waitsFor.length > 0]).toEqual([event.seq, true]);
      // Nothing that was decided then is decided afresh now.
      expect(decide(state, { type: 'tick' }, { at: event.at, hasSlot: true }).events).toEqual([]);
    }
  });
});

it('leaves a log of a newer format to a newer release', async () => {
  const rows = rowsOf(paths[0]).map((row) => ({ ...row, format: EVENT_FORMAT + 1 }));
  await expect(eventsOf(rows)).rejects.toMatchObject({
    code: 'unavailable',
    message: expect.stringContaining('newer'),
  });
});
