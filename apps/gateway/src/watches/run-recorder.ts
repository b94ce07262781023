import { Injectable } from '@nestjs/common';
import { findPlan, isFinal, type Plans, type SessionEvent, type WatchRunView } from '@warrant/contracts';
import { LIBRARY, type Comparison } from '@warrant/missions';
import { audit, Blobs, Database, readEvents, readSession, type SessionRow, type Sql } from '@warrant/store';
import { Baselines } from '../reports/baselines.js';
import { recordFreshness } from '../reports/freshness.js';
import { pauseAfter } from './pause.js';
import { notify, type Approval, type RunRow, type WatchRow } from './rows.js';

/** Takes in what a run has come to, each time that its session stops. Stale reports wait for no reviewer. */
@Injectable()
export class RunRecorder {
  constructor(
    private readonly database: Database,
    private readonly blobs: Blobs,
    private readonly baselines: Baselines,
  ) {}

  async record(watch: WatchRow, run: RunRow): Promise<void> {
    const { tenant_id, watch_id, session_id } = run;
    const session = await readSession(this.database, tenant_id, session_id);
    const [events] = await this.database.batch(tenant_id, (sql) => [readEvents(sql, session_id)]);
    const searched = events.findLast(
      ({ type }) => type === 'tool_call_complete' || type === 'tool_call_error',
    );
    const approval = watch.approval ?? (await this.approvalIn(tenant_id, events));
    const found = events.filter((event) => event.type === 'sources_found');
    const comparison =
      searched || session.report ? await this.baselines.compare(tenant_id, session, found) : undefined;

    await this.database.transaction(tenant_id, async (sql) => {
      await sql('select from watches where watch_id = $1 for update', [watch_id]);
      const advanced = await sql(
        `update watch_runs set seen_seq = $2, stage = $3, changes = $4, unchecked = $5, claimed_until = default
         where session_id = $1 and stage = 'started' and seen_seq < $2 returning 1`,
        [
          ...[session_id, session.seq, isFinal(session.status) ? 'closed' : 'started'],
          ...[comparison && countsOf(comparison), comparison?.unchecked.length],
        ],
      );
      if (advanced.length === 0) return;
      if (comparison) await announce(sql, run, comparison, searched?.at ?? session.updated_at.toISOString());
      if (approval && !watch.approval) {
        await sql('update watches set approval = $2 where watch_id = $1', [watch_id, approval]);
        if (approval.by) await audit(sql, 'watch.approved', approval.by, { watch_id, session_id });
      }
      if (!approval && isRefused(session))
        await pauseAfter(sql, run, `Its first run was ${session.status}. ${session.reason ?? ''}`.trim());
    });
  }

  /** The plan that the session adopted, with the reviewer's edits. */
  private async approvalIn(tenant_id: string, events: SessionEvent[]): Promise<Approval | undefined> {
    const adopted = events.find((event) => event.type === 'planning_complete');
    const shown = events.findLast((event) => event.type === 'plan_generated' || event.type === 'plan_edited');
    const routed = events.find((event) => event.type === 'planning_started');
    if (!adopted || !shown || !routed) return undefined;
    const decision = events
      .filter((event) => event.type === 'hitl_approved')
      .find(({ checkpoint_type }) => checkpoint_type === 'plan_approval');
    const plans = await this.blobs.get<Plans>(tenant_id, shown.plan);
    const calls = (findPlan(plans, adopted.plan_id)?.steps ?? []).flatMap(
      ({ job, input = {}, query = '', purpose }) =>
        job.kind === 'tool' ? { job, call: { tool: job.tool, input, query, purpose } } : [],
    );
    return {
      ...{
        by: decision?.by ?? null,
        at: adopted.at,
        session_id: adopted.session_id,
        mission: routed.mission,
      },
      repeat: { calls: calls.map(({ call }) => call), criteria: plans.criteria },
      searches: calls.flatMap(({ job, call }) => (job.outside || job.tool === LIBRARY ? call : [])),
    };
  }
}

const isRefused = ({ status }: SessionRow) => status === 'rejected' || status === 'blocked';

function countsOf({ changes }: Comparison): WatchRunView['changes'] {
  const counts: WatchRunView['changes'] = {};
  for (const { kind } of changes) counts[kind] = (counts[kind] ?? 0) + 1;
  return counts;
}

async function announce(sql: Sql, run: RunRow, comparison: Comparison, found_at: string): Promise<void> {
  const { watch_id, session_id: found_by } = run;
  const news = await recordFreshness(sql, comparison, { found_by, found_at });
  if (comparison.changes.length > 0 && Object.keys(run.changes ?? {}).length === 0)
    await notify(sql, found_by, 'watch_changes', {
      watch_id,
      session_id: found_by,
      changes: countsOf(comparison),
    });
  for (const [session_id, marks] of news) {
    const facts = {
      watch_id,
      session_id,
      found_by,
      claim_ids: [...new Set(marks.flatMap((mark) => mark.claim_ids))],
    };
    await Promise.all([
      notify(sql, `${found_by}-${session_id}`, 'report_stale', facts),
      audit(sql, 'report.stale', null, facts),
    ]);
  }
}
