import type { MigrationInterface, QueryRunner } from 'typeorm';
import { confine, lookup, openToLookups } from './tenancy.js';

/** `audit` is written by every service. The orchestrator adds to `notifications`, and the hitl service works it off. */
export class Record1798761600004 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      create table audit (
        tenant_id uuid not null,
        seq integer not null,
        entry text not null,
        previous_hash text not null,
        hash text not null,
        primary key (tenant_id, seq)
      );
      ${confine('audit', 'select, insert')}

      -- The database links each entry to the one before, so a service can add to the chain but never shape it.
      create function chain_audit() returns trigger language plpgsql as $$ begin
        if tg_op = 'DELETE' and exists (
          select from tenants where tenant_id::text = current_setting('warrant.tenant', true) and erased_at is not null)
        then return null;
        end if;
        if tg_op <> 'INSERT' then raise insufficient_privilege using message = 'The audit log is append-only'; end if;
        perform pg_advisory_xact_lock(hashtext('audit'), hashtext(new.tenant_id::text));
        select seq, hash into new.seq, new.previous_hash from audit
        where tenant_id = new.tenant_id order by seq desc limit 1;
        new.seq := coalesce(new.seq, 0) + 1;
        new.previous_hash := coalesce(new.previous_hash, '');
        new.hash := encode(sha256(convert_to(new.previous_hash || new.entry, 'UTF8')), 'hex');
        return new;
      end $$;
      create trigger chained before insert on audit for each row execute function chain_audit();
      create trigger kept before update or delete or truncate on audit execute function chain_audit();

      create table webhooks (tenant_id uuid primary key, url text not null, secret text not null);
      ${confine('webhooks')}

      create table notifications (
        tenant_id uuid not null,
        notification_id text primary key,
        body json not null,
        attempts integer not null default 0,
        due_at timestamptz not null default now()
      );
      create index on notifications (due_at);
      ${confine('notifications')}
      ${openToLookups('notifications')}
      ${lookup(
        'claim_due_notifications(most integer)',
        'tenant_id uuid, notification_id text',
        `update notifications set attempts = attempts + 1, due_at = now() + interval '15 s' * 2 ^ attempts
         where notification_id = any (array(
           select notification_id from notifications where due_at <= now() order by due_at limit most for update skip locked))
         returning tenant_id, notification_id`,
      )}
    `);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query(`
      drop function claim_due_notifications;
      drop table notifications, webhooks, audit;
      drop function chain_audit
    `);
  }
}
