import type { MigrationInterface, QueryRunner } from 'typeorm';
import { confine, grant, lookup, openToLookups } from './tenancy.js';

export const ERASED = 'WR701';
export const OVER_QUOTA = 'WR702';

export const UNFINISHED = `('queued', 'running', 'awaiting_approval', 'paused')`;
const ENDED = `('complete', 'partial', 'blocked', 'rejected', 'cancelled', 'failed')`;

const TENANT = `current_setting('warrant.tenant')::uuid`;
const TOKENS = `(usage ->> 'prompt_tokens')::bigint + (usage ->> 'completion_tokens')::bigint`;

/** Services may not delete from a log. These functions run as the owner, and are the only way to. */
const eraser = (signature: string, returns: string, body: string): string => `
  create function ${signature} returns ${returns}
  language plpgsql security definer set search_path from current as $$ ${body} $$;
  revoke all on function ${signature} from public;
  ${grant('execute', `function ${signature}`)}`;

/** Quotas and erasure. The database enforces both, so they hold for every replica and every way in. */
export class Data1798761600007 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      -- Read from the catalogue, so that no table can be left out of an erasure or a backup.
      create view tenant_tables as
        select polrelid::regclass as name,
          exists (select from pg_attribute where attrelid = polrelid and attname = 'session_id') as by_session
        from pg_policy join pg_class on pg_class.oid = polrelid
        where polname = 'own_tenant' and relnamespace = (select relnamespace from pg_class where oid = 'tenants'::regclass);
      ${grant('select', 'tenant_tables')}

      ${openToLookups('tenants')}
      ${lookup(
        'list_tenants(with_erased boolean)',
        'tenant_id uuid',
        'select tenant_id from tenants where with_erased or erased_at is null order by created_at, tenant_id',
      )}
      ${lookup(
        'claim_untidy_tenant()',
        'tenant_id uuid',
        `update tenants set tidy_at = now() + interval '10 min'
         where tenant_id = (select tenant_id from tenants where tidy_at <= now() order by tidy_at limit 1 for no key update skip locked)
         returning tenant_id`,
      )}

      -- What is left of a session: that its id is taken.
      create table erased_sessions (tenant_id uuid not null, erased_id uuid primary key);
      create index on erased_sessions (tenant_id);
      ${confine('erased_sessions', 'select, insert')}

      -- Judging a claim by itself spends tokens outside any session.
      create table claim_checks (
        tenant_id uuid not null,
        created_at timestamptz(3) not null default now(),
        tokens bigint not null
      );
      create index on claim_checks (tenant_id, created_at);
      ${confine('claim_checks', 'select, insert')}

      ${eraser(
        'erase_sessions(wanted uuid[])',
        'setof uuid',
        `declare ids uuid[]; target regclass; begin
          with marked as (
            insert into erased_sessions (erased_id)
            select session_id from sessions
            where tenant_id = ${TENANT} and session_id = any (wanted) and status not in ${UNFINISHED}
            order by session_id on conflict do nothing returning erased_id)
          select array_agg(erased_id) into ids from marked;
          for target in select name from tenant_tables where by_session order by name = 'sessions'::regclass loop
            execute format('delete from %s where session_id = any ($1) and tenant_id = $2', target) using ids, ${TENANT};
          end loop;
          delete from blob_holds where tenant_id = ${TENANT} and holder = any (ids);
          return query select unnest(ids);
        end`,
      )}
      ${eraser(
        'empty_erased_tenant()',
        'void',
        `declare target regclass; begin
          if not exists (select from tenants where tenant_id = ${TENANT} and erased_at is not null) then return; end if;
          for target in select name from tenant_tables where name <> 'tenants'::regclass order by name desc loop
            execute format('delete from %s where tenant_id = $1', target) using ${TENANT};
          end loop;
        end`,
      )}

      -- With its log gone, nothing else would stop a replica that still remembers a session from going on with it.
      create function refuse_erased() returns trigger language plpgsql as $$ begin
        if exists (select from erased_sessions where erased_id = (select session_id from added limit 1))
          or exists (select from tenants where tenant_id = (select tenant_id from added limit 1) and erased_at is not null)
        then raise sqlstate '${ERASED}' using message = 'This session has been erased.';
        end if;
        return null;
      end $$;
      create trigger unerased after insert on session_commits referencing new table as added
        for each statement execute function refuse_erased();

      -- The sessions that have ended, by the month in which they began. Each model call checks a quota, and so cannot add them all up.
      create table monthly_usage (
        tenant_id uuid not null,
        month timestamptz not null,
        sessions bigint not null,
        tokens bigint not null,
        primary key (tenant_id, month)
      );
      ${confine('monthly_usage', 'select, insert, update')}

      create function count_ended() returns trigger language plpgsql as $$ begin
        -- The lock that take_slot uses, so that this row and that lock are never taken in two orders.
        perform pg_advisory_xact_lock(hashtext(new.tenant_id::text));
        insert into monthly_usage as used
        select new.tenant_id, date_trunc('month', new.created_at, 'UTC'), 1, ${TOKENS} from (select new.usage) as ended
        on conflict (tenant_id, month) do update set sessions = used.sessions + 1, tokens = used.tokens + excluded.tokens;
        return null;
      end $$;
      create trigger ended after update of status on sessions for each row
        when (old.status in ${UNFINISHED} and new.status in ${ENDED}) execute function count_ended();
      create trigger ended_at_once after insert on sessions for each row
        when (new.status in ${ENDED}) execute function count_ended();

      create function quota_used(quota text) returns bigint language plpgsql stable as $$
      declare this_month timestamptz := date_trunc('month', now(), 'UTC');
      begin
        if quota = 'storage_bytes' then
          return (select coalesce(sum(bytes), 0) from documents where status <> 'deleted');
        elsif quota = 'sessions_per_month' then
          return (select count(*) from sessions where status in ${UNFINISHED} and created_at >= this_month)
            + (select coalesce(sum(sessions), 0) from monthly_usage where month = this_month);
        end if;
        return (select coalesce(sum(${TOKENS}), 0) from sessions where status in ${UNFINISHED} and created_at >= this_month)
          + (select coalesce(sum(tokens), 0) from monthly_usage where month = this_month)
          + (select coalesce(sum(tokens), 0) from claim_checks where created_at >= this_month);
      end $$;

      create function require_quota(quota text, more bigint) returns void language plpgsql as $$
      declare most bigint := (select quotas ->> quota from tenants);
      begin
        if most is null then return; end if;
        if quota_used(quota) + more > most then
          raise sqlstate '${OVER_QUOTA}' using message = format(
            'This would take the tenant past its quota (%s: %s). The operator can raise it.', quota, most);
        end if;
      end $$;

      -- Starts and uploads take turns, under the lock that take_slot uses, so that two cannot share the last place.
      create function keep_quotas() returns trigger language plpgsql as $$ begin
        if not exists (select from tenants where tenant_id = new.tenant_id and quotas <> '{}') then return null; end if;
        perform pg_advisory_xact_lock(hashtext(new.tenant_id::text));
        if tg_table_name = 'documents' then perform require_quota('storage_bytes', 0);
        else perform require_quota('sessions_per_month', 0), require_quota('tokens_per_month', 1);
        end if;
        return null;
      end $$;
      create trigger within_quotas after insert on sessions for each row execute function keep_quotas();
      create trigger within_quotas after insert on documents for each row execute function keep_quotas();
    `);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query(`
      drop function keep_quotas, count_ended, refuse_erased cascade;
      drop function require_quota, quota_used, empty_erased_tenant, erase_sessions, claim_untidy_tenant, list_tenants;
      drop policy lookups on tenants;
      drop table erased_sessions, claim_checks, monthly_usage;
      drop view tenant_tables
    `);
  }
}
