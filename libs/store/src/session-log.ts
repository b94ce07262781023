import type { EventBody, SessionEvent } from '@warrant/contracts';
import type { Sql } from './database.js';

/** Stored with each event, so that a later release can tell how to read it. */
const EVENT_FORMAT = 1;

interface EventRow {
  seq: number;
  at: Date;
  type: string;
  body: object;
}

export async function readEvents(
  sql: Sql,
  session_id: string,
  { after = 0, limit }: { after?: number; limit?: number } = {},
): Promise<SessionEvent[]> {
  const rows = await sql<EventRow>(
    'select seq, at, type, body from session_events where session_id = $1 and seq > $2 order by seq limit $3',
    [session_id, after, limit ?? null],
  );
  return rows.map(({ seq, at, type, body }) => ({
    ...({ type, ...body } as EventBody),
    session_id,
    seq,
    at: at.toISOString(),
  }));
}

/** Takes the events of one input. It fails with a unique violation when another writer got there first. */
export function appendEvents(sql: Sql, events: [SessionEvent, ...SessionEvent[]]): Promise<unknown> {
  const [{ session_id, seq, at }] = events;
  return sql(
    `insert into session_events (session_id, at, seq, format, type, body)
     select $1, $2, $3 + position - 1, ${EVENT_FORMAT}, ($4::text[])[position], body
     from json_array_elements($5) with ordinality as event (body, position)`,
    [
      session_id,
      at,
      seq,
      events.map(({ type }) => type),
      JSON.stringify(
        events.map(({ type, session_id, seq, at, ...body }) => body),
        storable,
      ),
    ],
  );
}

/** Postgres refuses NUL and lone surrogates, and a failure's detail can quote an outside server. */
export const storable = (_key: string, value: unknown): unknown =>
  typeof value === 'string' ? value.toWellFormed().replaceAll('\0', '') : value;
