import type { MigrationInterface, QueryRunner } from 'typeorm';
import { confine, lookup, openToLookups } from './tenancy.js';

/** Written by the gateway. */
export class Watches1798761600005 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      create table watches (
        tenant_id uuid not null references tenants,
        watch_id uuid primary key,
        request json not null,
        follows uuid,
        cron text not null,
        timezone text not null,
        owner json not null,
        approval json,
        reason text,
        -- Null while it is paused.
        next_run_at timestamptz(3),
        created_at timestamptz(3) not null default now()
      );
      create index on watches (tenant_id, created_at, watch_id);
      create index on watches (next_run_at);
      ${confine('watches')}
      ${openToLookups('watches')}
      ${lookup(
        'due_watches(due_by timestamptz, most integer)',
        'tenant_id uuid, watch_id uuid',
        'select tenant_id, watch_id from watches where next_run_at <= due_by order by next_run_at limit most',
      )}

      create table watch_runs (
        tenant_id uuid not null,
        watch_id uuid not null references watches on delete cascade,
        due_at timestamptz(3) not null,
        -- Chosen before the session starts, so that a second start is the same start.
        session_id uuid not null unique default gen_random_uuid(),
        stage text not null default 'due' check (stage in ('due', 'started', 'closed', 'skipped')),
        reason text,
        compared_with uuid,
        changes json,
        unchecked integer,
        -- How far the session's log had come when its findings were last recorded.
        seen_seq integer not null default 0,
        claimed_until timestamptz not null default '-infinity',
        primary key (watch_id, due_at)
      );
      create unique index on watch_runs (watch_id) where stage = 'due';
      create index on watch_runs (due_at) where stage in ('due', 'started');
      ${confine('watch_runs')}
      ${openToLookups('watch_runs')}
      ${lookup(
        'claim_watch_runs(most integer)',
        'tenant_id uuid, session_id uuid',
        `update watch_runs set claimed_until = now() + interval '10 s'
         where session_id = any (array(
           select session_id from watch_runs as run
           where stage in ('due', 'started') and claimed_until <= now() and (stage = 'due' or exists (
             select from sessions
             where session_id = run.session_id and seq > seen_seq and status not in ('queued', 'running')))
           order by due_at limit most for update skip locked))
         returning tenant_id, session_id`,
      )}

      create table report_freshness (
        tenant_id uuid not null,
        session_id uuid primary key,
        freshness json not null
      );
      ${confine('report_freshness')}
    `);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query(
      'drop function claim_watch_runs, due_watches; drop table report_freshness, watch_runs, watches',
    );
  }
}
