import type { MigrationInterface, QueryRunner } from 'typeorm';
import { confine, grant, lookup, openToLookups } from './tenancy.js';

export const NO_SLOT = 'WR001';

/** Written by the orchestrator. `session_commits` is the truth; the rest are projections of it. */
export class Sessions1798761600002 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      -- A row holds the events of one commit, numbered on from its seq. A row for each event took twice the space.
      create table session_commits (
        tenant_id uuid not null,
        session_id uuid not null,
        at timestamptz(3) not null,
        seq integer not null,
        format smallint not null,
        types text[] not null,
        bodies json[] not null,
        primary key (session_id, seq)
      );
      ${confine('session_commits', 'select, insert')}

      create view session_events with (security_invoker) as
        select tenant_id, session_id, at, seq + position::integer - 1 as seq, format, type, body, seq as commit_seq
        from session_commits, unnest(types, bodies) with ordinality as event (type, body, position);
      ${grant('select', 'session_events')}

      create table session_snapshots (
        tenant_id uuid not null,
        session_id uuid primary key,
        version smallint not null,
        state json not null
      );
      ${confine('session_snapshots')}

      create table sessions (
        tenant_id uuid not null,
        session_id uuid primary key,
        charter json not null,
        route json,
        conversation_id uuid,
        status text not null,
        reason text,
        mode text,
        usage json not null,
        report text,
        signature json,
        seq integer not null,
        tasks_out text[] not null default '{}',
        due_at timestamptz,
        created_at timestamptz(3) not null,
        updated_at timestamptz(3) not null
      );
      create index on sessions (tenant_id, created_at, session_id);
      create index on sessions (status, tenant_id, created_at, session_id);
      create index on sessions (conversation_id, created_at) where conversation_id is not null;
      create index on sessions (due_at) where due_at is not null;
      create index on sessions (updated_at) where tasks_out <> '{}';
      ${confine('sessions')}
      ${openToLookups('sessions')}
      ${lookup(
        'claim_due_sessions(due_by timestamptz, again_at timestamptz, most integer)',
        'tenant_id uuid, session_id uuid',
        `update sessions set due_at = again_at
         where session_id = any (array(
           select session_id from sessions where due_at <= due_by order by due_at limit most for update skip locked))
         returning tenant_id, session_id`,
      )}
      ${lookup(
        'sessions_with_tasks_out(quiet_since timestamptz)',
        'tenant_id uuid, session_id uuid, tasks_out text[]',
        `select tenant_id, session_id, tasks_out from sessions where tasks_out <> '{}' and updated_at <= quiet_since`,
      )}
      ${lookup(
        'tenants_with_queued_sessions()',
        'tenant_id uuid',
        `select distinct tenant_id from sessions where status = 'queued'`,
      )}

      -- Fails the transaction when the tenant has all its sessions at work, or others queued first.
      create function take_slot(from_queue boolean) returns void language plpgsql as $$ begin
        perform pg_advisory_xact_lock(hashtext(current_setting('warrant.tenant')));
        if (select count(*) from sessions where status = 'running') >= (select concurrent_sessions from tenants)
          or not from_queue and exists (select from sessions where status = 'queued')
        then raise sqlstate '${NO_SLOT}';
        end if;
      end $$;

      create table session_sources (
        tenant_id uuid not null,
        session_id uuid not null,
        retrieved_at timestamptz(3) not null,
        number integer not null,
        retracted boolean,
        tool text not null,
        snapshot text collate "C" not null,
        primary key (session_id, number)
      );
      ${confine('session_sources')}

      create table approvals (
        tenant_id uuid not null,
        checkpoint_id text collate "C" primary key,
        session_id uuid not null,
        subject json not null,
        status text not null,
        created_at timestamptz(3) not null,
        expires_at timestamptz(3) not null
      );
      create index on approvals (tenant_id, created_at, checkpoint_id);
      create index on approvals (tenant_id, status, created_at, checkpoint_id);
      create index on approvals (session_id);
      ${confine('approvals')}
    `);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query(`
      drop function take_slot, claim_due_sessions, sessions_with_tasks_out, tenants_with_queued_sessions;
      drop view session_events;
      drop table approvals, session_sources, sessions, session_snapshots, session_commits
    `);
  }
}
