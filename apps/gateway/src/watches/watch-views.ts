import type { SessionStatus, WatchDetail, WatchRunView, WatchView } from '@warrant/contracts';
import type { Blobs, Database } from '@warrant/store';
import { FOLLOWED_ERASED, questionOf } from './question.js';
import type { RunRow, WatchRow } from './rows.js';

const RUNS_SHOWN = 50;

type Run = RunRow & { status: SessionStatus | null; ending: string | null; released: boolean };

export async function watchViews(
  database: Database,
  blobs: Blobs,
  tenant_id: string,
  rows: WatchRow[],
): Promise<WatchView[]> {
  const runs = await latestRuns(database, tenant_id, rows, 1);
  return Promise.all(
    rows.map(async (row) =>
      viewOf(
        row,
        await questionOf(database, blobs, row),
        runs.find(({ watch_id }) => watch_id === row.watch_id),
      ),
    ),
  );
}

export async function watchDetail(database: Database, blobs: Blobs, row: WatchRow): Promise<WatchDetail> {
  const runs = await latestRuns(database, row.tenant_id, [row], RUNS_SHOWN);
  return { ...viewOf(row, await questionOf(database, blobs, row), runs[0]), runs: runs.map(runView) };
}

const latestRuns = (database: Database, tenant_id: string, watches: WatchRow[], most: number) =>
  database.query<Run>(
    tenant_id,
    `select run.*, status, sessions.reason as ending, report is not null as released
     from unnest($1::uuid[]) as wanted (id)
     cross join lateral (select * from watch_runs where watch_id = id order by due_at desc limit $2) as run
     left join sessions using (session_id) order by run.due_at desc`,
    [watches.map(({ watch_id }) => watch_id), most],
  );

function viewOf(row: WatchRow, goal: string | undefined, last: Run | undefined): WatchView {
  const { watch_id, request, follows, cron, timezone, reason, next_run_at, owner, approval } = row;
  const isActive = next_run_at !== null && goal !== undefined;
  return {
    ...{
      watch_id,
      goal: goal ?? 'An erased report',
      mission: request.mission ?? approval?.mission ?? null,
      session_id: follows,
      cron,
      timezone,
    },
    status: isActive ? 'active' : 'paused',
    reason: goal === undefined ? FOLLOWED_ERASED : reason,
    next_run_at: isActive ? next_run_at.toISOString() : null,
    owner,
    approval: approval && {
      by: approval.by,
      at: approval.at,
      session_id: approval.session_id,
      queries: approval.searches.map(({ tool, query }) => ({ tool, query })),
    },
    last_run: last ? runView(last) : null,
    created_at: row.created_at.toISOString(),
  };
}

function runView({ due_at, session_id, stage, status, reason, ending, ...run }: Run): WatchRunView {
  const { released, compared_with, changes, unchecked } = run;
  return {
    due_at: due_at.toISOString(),
    session_id: status && session_id,
    status: status ?? (stage === 'due' ? 'starting' : 'skipped'),
    reason: reason ?? ending,
    ...{ released, compared_with, changes, unchecked },
  };
}
