import { Problem, type EventBody, type SessionEvent, type Task } from '@warrant/contracts';
import type { Sql } from './database.js';

/**
 * Stored with each event. Raise it when events change in a way that older code would misread, turn
 * older rows into the new shape in `readEvents`, and save logs of the new format for the tests.
 */
export const EVENT_FORMAT = 1;

interface EventRow {
  seq: number;
  at: Date;
  format: number;
  type: string;
  body: object;
}

export async function readEvents(
  sql: Sql,
  session_id: string,
  { after = 0, limit }: { after?: number; limit?: number } = {},
): Promise<SessionEvent[]> {
  const rows = await sql<EventRow>(
    `select seq, at, format, type, body from session_events where session_id = $1 and seq > $2
       and commit_seq >= (select coalesce(max(seq), 0) from session_commits where session_id = $1 and seq <= $2 + 1)
     order by seq limit $3`,
    [session_id, after, limit ?? null],
  );
  // During a rolling upgrade, the work then waits for a replica that can read it.
  if (rows.some(({ format }) => format > EVENT_FORMAT))
    throw new Problem('unavailable', 'This session was written by a newer release of Warrant than this one.');
  return rows.map(({ seq, at, type, body }) => ({
    ...({ type, ...body } as EventBody),
    session_id,
    seq,
    at: at.toISOString(),
  }));
}

/** Whether the session still waits for this very attempt. */
export async function isAttemptOpen(sql: Sql, { session_id, step_id, attempt }: Task): Promise<boolean> {
  const [last] = await sql<{ attempt: number | null }>(
    `select (body ->> 'attempt')::integer as attempt from session_events
     where session_id = $1 and case when type in ('step_started', 'execution_progress') then body ->> 'step_id' = $2
                                    else type = 'session_complete' end
     order by seq desc limit 1`,
    [session_id, step_id],
  );
  return last?.attempt === attempt;
}

/** Takes the events of one input. It fails with a unique violation when another writer got there first. */
export function appendEvents(sql: Sql, events: [SessionEvent, ...SessionEvent[]]): Promise<unknown> {
  const [{ session_id, seq, at }] = events;
  return sql(
    `insert into session_commits (session_id, at, seq, format, types, bodies)
     values ($1, $2, $3, ${EVENT_FORMAT}, $4, array(select json_array_elements($5)))`,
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
