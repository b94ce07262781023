export const APP_ROLE = 'warrant_app';

/** Creates the role that services act as, where the migrating user may. Roles span databases, hence the races. */
export const CREATE_APP_ROLE = `
  do $$ begin
    begin
      create role ${APP_ROLE} nologin nobypassrls;
    exception when duplicate_object or unique_violation or insufficient_privilege then null;
    end;
    begin
      execute format('grant ${APP_ROLE} to %I', current_user);
    exception when undefined_object or unique_violation or insufficient_privilege or invalid_grant_operation then null;
    end;
  end $$;`;

export const grant = (privileges: string, object: string): string => `
  do $$ begin
    if pg_has_role('${APP_ROLE}', 'member') then grant ${privileges} on ${object} to ${APP_ROLE}; end if;
  exception when undefined_object then null;
  end $$;`;

/** Confines a table to the transaction's tenant, for its owner too. With no tenant set, it shows nothing. */
export const confine = (table: string, privileges = 'select, insert, update, delete'): string => `
  alter table ${table} alter tenant_id set default nullif(current_setting('warrant.tenant', true), '')::uuid,
    enable row level security, force row level security;
  create policy own_tenant on ${table}
    using (tenant_id = nullif(current_setting('warrant.tenant', true), '')::uuid);
  ${grant(privileges, table)}`;

/** Lets the functions made by `lookup`, which run as the owner, see this table across tenants. */
export const openToLookups = (table: string): string => `
  create policy lookups on ${table} to current_user using (current_setting('warrant.lookup', true) = 'on');`;

/** A narrow function that looks across tenants. It must return ids and nothing else. */
export const lookup = (signature: string, columns: string, query: string): string => `
  create function ${signature} returns table (${columns})
  language plpgsql security definer set search_path from current as $$
  #variable_conflict use_column
  begin
    perform set_config('warrant.lookup', 'on', true);
    return query ${query};
    perform set_config('warrant.lookup', '', true);
  end $$;
  revoke all on function ${signature} from public;
  ${grant('execute', `function ${signature}`)}`;
