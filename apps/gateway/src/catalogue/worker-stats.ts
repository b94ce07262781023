import type { Database } from '@warrant/store';

const RECENT_SESSIONS = 500;

export interface WorkerStats {
  instances: number;
  success_rate: number;
  retries: number;
  mean_ms: number;
  mean_cost_usd: number;
}

/** By worker, over the tenant's latest sessions. An instance that was cut off by its session's end does not count. */
export async function readWorkerStats(
  database: Database,
  tenant_id: string,
): Promise<Map<string, WorkerStats>> {
  const rows = await database.query<WorkerStats & { worker: string }>(
    tenant_id,
    `select body ->> 'agent_type' as worker, count(*)::int as instances,
       avg((body ->> 'status' = 'complete')::int)::float8 as success_rate,
       sum((body ->> 'retries')::int)::int as retries,
       avg((body ->> 'ms')::float8) as mean_ms,
       avg((body -> 'usage' ->> 'cost_usd')::float8) as mean_cost_usd
     from session_events
     where session_id = any (array(select session_id from sessions order by created_at desc limit ${RECENT_SESSIONS}))
       and type = 'subagent_complete' and body ->> 'level' = '4' and body ->> 'status' in ('complete', 'failed')
     group by 1`,
  );
  return new Map(rows.map(({ worker, ...stats }) => [worker, stats]));
}
