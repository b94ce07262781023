import type { SessionView } from '@warrant/contracts';
import type { Blobs, Database, SessionRow } from '@warrant/store';
import { readFreshness } from '../reports/freshness.js';
import { readGoals } from './goals.js';

export async function sessionViews(
  database: Database,
  blobs: Blobs,
  tenant_id: string,
  rows: SessionRow[],
): Promise<SessionView[]> {
  const goalOf = await readGoals(blobs, tenant_id, rows);
  const freshness = await readFreshness(database, tenant_id, rows);
  return rows.map((row) => {
    const { session_id, status, reason, mode, usage, report, charter, route } = row;
    return {
      session_id,
      status,
      reason,
      mission: route?.mission ?? charter.mission ?? null,
      agent_id: route?.agent_id ?? charter.agent_id ?? null,
      goal: goalOf(row),
      mode,
      autonomy: charter.autonomy,
      usage: { ...usage, total_tokens: usage.prompt_tokens + usage.completion_tokens },
      released: report !== null,
      freshness: freshness.get(session_id) ?? null,
      started_by: charter.started_by,
      created_at: row.created_at.toISOString(),
      updated_at: row.updated_at.toISOString(),
    };
  });
}
