import {
  Problem,
  type Actor,
  type Repeat,
  type RepeatedCall,
  type StartSession,
  type WatchRunView,
} from '@warrant/contracts';
import { isUuid, type Database, type Sql } from '@warrant/store';
import type { Schedule } from './schedule.js';

/** The plan that a watch's first run adopted. `by` is null if the policy needed nobody for that. */
export interface Approval {
  by: Actor | null;
  at: string;
  session_id: string;
  /** As L1 routed it. */
  mission: string;
  /** All its calls, for as long as the whole mission is run. */
  repeat: Repeat;
  /** Those that look for sources, which are all that a comparison repeats. */
  searches: (RepeatedCall & { query: string })[];
}

export interface WatchRow extends Schedule {
  tenant_id: string;
  watch_id: string;
  request: StartSession;
  follows: string | null;
  owner: Actor;
  approval: Approval | null;
  reason: string | null;
  next_run_at: Date | null;
  created_at: Date;
}

export interface RunRow extends Pick<WatchRunView, 'reason' | 'compared_with' | 'changes' | 'unchecked'> {
  tenant_id: string;
  watch_id: string;
  due_at: Date;
  session_id: string;
  stage: 'due' | 'started' | 'closed' | 'skipped';
}

export async function readWatch(database: Database, tenant_id: string, watch_id: string): Promise<WatchRow> {
  const [row] = isUuid(watch_id)
    ? await database.query<WatchRow>(tenant_id, 'select * from watches where watch_id = $1', [watch_id])
    : [];
  if (!row) throw new Problem('not_found', 'There is no such watch.');
  return row;
}

/** Queues a message for the tenant's webhook, if it has one. */
export const notify = (sql: Sql, id: string, type: string, facts: object): Promise<unknown> =>
  sql(
    'insert into notifications (notification_id, body) select $1, $2 from webhooks on conflict do nothing',
    [`${id}-${type}`, { type, at: new Date().toISOString(), ...facts }],
  );
