import type { MigrationInterface, QueryRunner } from 'typeorm';
import { confine, lookup, openToLookups } from './tenancy.js';

/** `restarted_tasks` is written by whichever service runs the task. The counts, of all tenants together, are for metrics. */
export class Operations1798761600006 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      create table restarted_tasks (
        tenant_id uuid not null,
        task_id text collate "C" primary key,
        restarts smallint not null default 1
      );
      ${confine('restarted_tasks')}

      ${lookup(
        'count_open_sessions()',
        'kind text, count integer, oldest_s float8',
        `select status, count(*)::integer, extract(epoch from now() - min(updated_at))::float8 from sessions
         where status in ('queued', 'running', 'awaiting_approval', 'paused') group by status`,
      )}

      create index pending_approvals on approvals (created_at) where status = 'pending';
      ${openToLookups('approvals')}
      ${lookup(
        'count_pending_approvals()',
        'kind text, count integer',
        `select subject ->> 'checkpoint_type', count(*)::integer from approvals where status = 'pending' group by 1`,
      )}
    `);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query(`
      drop function count_open_sessions, count_pending_approvals;
      drop policy lookups on approvals;
      drop index pending_approvals;
      drop table restarted_tasks
    `);
  }
}
