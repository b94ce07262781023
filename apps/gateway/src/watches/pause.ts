import { audit, type Sql } from '@warrant/store';
import { notify, type RunRow } from './rows.js';

/** Stops a watch whose next run would fail as this one did, and tells its team. */
export async function pauseAfter(sql: Sql, { watch_id, session_id }: RunRow, reason: string): Promise<void> {
  await Promise.all([
    sql('update watches set next_run_at = null, reason = $2 where watch_id = $1', [watch_id, reason]),
    notify(sql, session_id, 'watch_paused', { watch_id }),
    audit(sql, 'watch.paused', null, { watch_id }),
  ]);
}
