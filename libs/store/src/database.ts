import { Problem } from '@warrant/contracts';
import pg from 'pg';
import { Gatherer } from './gatherer.js';
import { NO_SLOT } from './migrations/2-sessions.js';
import { ERASED, OVER_QUOTA } from './migrations/7-data.js';
import { APP_ROLE } from './migrations/tenancy.js';

/** Runs one statement. Statements that are not awaited in turn share a round trip, and run in order. */
export type Sql = <Row extends object = Record<string, unknown>>(
  text: string,
  values?: unknown[],
) => Promise<Row[]>;

type Use<Result> = (sql: Sql, commit: () => Promise<void>) => Promise<Result>;

const UUID = /^[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}$/i;

export const isUuid = (text: string): boolean => UUID.test(text);

export const isUniqueViolation = (error: unknown): boolean =>
  error instanceof pg.DatabaseError && error.code === '23505';

export const isSlotRefusal = (error: unknown): boolean =>
  error instanceof pg.DatabaseError && error.code === NO_SLOT;

/** Every statement runs in a transaction that row-level security confines to one tenant, or to none. */
export class Database {
  private readonly statementNames = new Map<string, string>();
  private assumeRole = `set local role ${APP_ROLE};`;
  private readonly pool: pg.Pool;
  private readonly reads = new Gatherer((tenant_id, reads: Parameters<Sql>[]) =>
    this.batch(tenant_id, (sql) => {
      const sent = new Map<string, Promise<object[]>>();
      return reads.map(([text, values]) => {
        const key = this.nameOf(text) + JSON.stringify(values);
        const rows = sent.get(key) ?? sql(text, values);
        sent.set(key, rows);
        return rows;
      });
    }),
  );

  constructor(
    options: pg.PoolConfig,
    private readonly afterClose?: () => Promise<void>,
  ) {
    this.pool = new pg.Pool({ ...options, pipeline: true });
    // A lost connection fails the statements that use it. Unheard, it would also end the process.
    this.pool.on('error', () => undefined).on('connect', (client) => client.on('error', () => undefined));
  }

  /** An owner that may not create roles runs as itself: forced row-level security binds it all the same. */
  async chooseRole(): Promise<void> {
    const { rows } = await this.pool.query<{ member: boolean; bypasses: boolean }>(
      `select exists (select from pg_roles where rolname = $1 and not (rolsuper or rolbypassrls)
                      and pg_has_role(oid, 'member') and has_table_privilege(oid, 'tenants', 'select')) as member,
              rolsuper or rolbypassrls as bypasses
       from pg_roles where rolname = current_user`,
      [APP_ROLE],
    );
    if (rows[0]?.member) return;
    if (rows[0]?.bypasses) {
      throw new Problem(
        'wrong_setting',
        `The user in DATABASE_URL bypasses row-level security and cannot act as a role ${APP_ROLE} that does not. Use the user that owns the tables.`,
      );
    }
    this.assumeRole = '';
  }

  /** One statement in one round trip. */
  async query<Row extends object>(
    tenant_id: string | null,
    text: string,
    values?: unknown[],
  ): Promise<Row[]> {
    const [rows] = await this.batch(tenant_id, (sql) => [sql<Row>(text, values)]);
    return rows;
  }

  /**
   * For a quick statement that writes and locks nothing. It shares a round trip with the tenant's other such reads,
   * and its rows with any that are the same, so never change them. It sees whatever was committed before the call.
   */
  read<Row extends object>(tenant_id: string, text: string, values?: unknown[]): Promise<Row[]> {
    return this.reads.add(tenant_id, [text, values]) as Promise<Row[]>;
  }

  /** The same, for a function that takes an `Sql`. */
  reader(tenant_id: string): Sql {
    return (text, values) => this.read(tenant_id, text, values);
  }

  /** Several statements, all or none, in one round trip. None can depend on another's rows. */
  async batch<Statements extends readonly Promise<unknown>[] | []>(
    tenant_id: string | null,
    statements: (sql: Sql) => Statements,
  ): Promise<{ -readonly [Index in keyof Statements]: Awaited<Statements[Index]> }> {
    return this.within(this.beginFor(tenant_id), async (sql, commit) => {
      const [results] = await Promise.all([Promise.all(statements(sql)), commit()]);
      return results;
    });
  }

  /** `work` must wait on nothing but `sql`: the embedded database has one connection. */
  async transaction<Result>(tenant_id: string, work: (sql: Sql) => Promise<Result>): Promise<Result> {
    return this.within(this.beginFor(tenant_id), thenCommit(work));
  }

  /** For backup and restore alone: a transaction in the role that connected, which may bypass row-level security. */
  asOwner<Result>(
    isolation: 'read committed' | 'repeatable read read only',
    work: (sql: Sql) => Promise<Result>,
  ): Promise<Result> {
    return this.within(`begin isolation level ${isolation}`, thenCommit(work));
  }

  /** The embedded database has no background process to reclaim dead rows. */
  async vacuum(): Promise<void> {
    await driver(this.pool.query('vacuum (analyze)'));
  }

  async check(): Promise<void> {
    await this.query(null, 'select 1');
  }

  async close(): Promise<void> {
    await this.pool.end();
    await this.afterClose?.();
  }

  private beginFor(tenant_id: string | null): string {
    // SET takes no parameters, so the id is checked before it becomes part of the text.
    if (tenant_id !== null && !isUuid(tenant_id)) throw new Error('A tenant id must be a UUID');
    return `begin; ${this.assumeRole} set local warrant.tenant = '${tenant_id ?? ''}'`;
  }

  private async within<Result>(begin: string, use: Use<Result>): Promise<Result> {
    const client = await driver(this.pool.connect());
    let [open, broken] = [true, false];
    let firstFailure: Error | undefined;
    // Whatever follows a failed statement fails too, and must not hide the cause.
    const send = (query: pg.QueryConfig) =>
      driver(client.query(query)).catch((error: unknown) =>
        Promise.reject((firstFailure ??= error as Error)),
      );
    const sql: Sql = async <Row extends object>(text: string, values: unknown[] = []) => {
      // It would run with no role, or in the transaction of whichever tenant has the connection next.
      if (!open) throw new Error('A statement came after the end of its transaction');
      return (await send({ name: this.nameOf(text), text, values })).rows as Row[];
    };
    const commit = async () => {
      open = false;
      await send({ text: 'commit' });
      // After a failed statement, Postgres answers a commit with a rollback and no error.
      if (firstFailure) throw firstFailure;
    };
    try {
      // Whatever is sent before the first wait leaves in one write.
      const { stream } = client.connection;
      stream.cork();
      queueMicrotask(() => stream.uncork());
      const [, result] = await Promise.all([send({ text: begin }), use(sql, commit)]);
      return result;
    } catch (error) {
      open = false;
      await client.query('rollback').catch(() => (broken = true));
      throw error;
    } finally {
      client.release(broken);
    }
  }

  private nameOf(text: string): string {
    const name = this.statementNames.get(text) ?? `s${this.statementNames.size}`;
    this.statementNames.set(text, name);
    return name;
  }
}

function thenCommit<Result>(work: (sql: Sql) => Promise<Result>): Use<Result> {
  return async (sql, commit) => {
    const result = await work(sql);
    await commit();
    return result;
  };
}

/** Tells a server that is away, which is worth waiting for, from a statement that is wrong. */
async function driver<Result>(call: Promise<Result>): Promise<Result> {
  try {
    return await call;
  } catch (cause) {
    if (cause instanceof pg.DatabaseError && cause.code === OVER_QUOTA)
      throw new Problem('quota_exceeded', cause.message);
    if (cause instanceof pg.DatabaseError && cause.code === ERASED)
      throw new Problem('conflict', cause.message);
    if (cause instanceof pg.DatabaseError && !/^(08|53|57P)/.test(cause.code ?? '')) throw cause;
    throw new Problem('unavailable', 'The database is not available.', { cause });
  }
}
