import { Injectable } from '@nestjs/common';
import type { Lane } from '@warrant/bus';
import type { ApprovalStatus, SessionAddress, SessionEvent } from '@warrant/contracts';
import {
  nextDeadline,
  openTaskIds,
  replay,
  STATE_VERSION,
  statusOf,
  type SessionState,
} from '@warrant/engine';
import {
  appendEvents,
  Database,
  Gatherer,
  readEvents,
  readSettings,
  storable,
  type Sql,
} from '@warrant/store';
import { record } from './record.js';

const SNAPSHOT_EVERY = 256;

/** So many of a tenant's sessions, its oldest at work, use the front lane. The rest can crowd out only one another. */
const FRONT_SESSIONS = 4;

export interface Commit {
  before: SessionState | undefined;
  after: SessionState;
  events: [SessionEvent, ...SessionEvent[]];
  takesSlot: boolean;
}

interface Committed {
  /** When the status changed, the session that is next in the queue. */
  next?: string;
  lane: Lane;
}

/** The log, and the projections that are written with it. */
@Injectable()
export class SessionStore {
  private readonly commits = new Gatherer(async (tenant_id, commits: Commit[]) => {
    const [committed] = await this.database.batch(tenant_id, (sql) => [commitAll(sql, commits)]);
    return committed;
  });

  constructor(private readonly database: Database) {}

  /** Brings a state up to date, starting from the last snapshot when there is none. */
  async load(
    { tenant_id, session_id }: SessionAddress,
    known?: SessionState,
  ): Promise<SessionState | undefined> {
    const from = known ?? (await this.snapshot(tenant_id, session_id));
    return replay(await readEvents(this.database.reader(tenant_id), session_id, { after: from?.seq }), from);
  }

  /** The state just after one event: an episodic checkpoint, restored. */
  async loadAt({ tenant_id, session_id }: SessionAddress, seq: number): Promise<SessionState | undefined> {
    const [events] = await this.database.batch(tenant_id, (sql) => [
      readEvents(sql, session_id, { limit: seq }),
    ]);
    return replay(events);
  }

  /** It shares one transaction and one round trip with the tenant's other commits of the moment. */
  commit(tenant_id: string, commit: Commit): Promise<Committed> {
    return this.commits.add(tenant_id, commit);
  }

  async laneOf({ tenant_id, session_id }: SessionAddress): Promise<Lane> {
    const [lane] = await this.database.batch(tenant_id, (sql) => [laneOf(sql, session_id)]);
    return lane;
  }

  async nextInQueue(tenant_id: string): Promise<string | undefined> {
    const [next] = await this.database.batch(tenant_id, (sql) => [nextInQueue(sql)]);
    return next;
  }

  async wantsSecondReviewer(tenant_id: string): Promise<boolean> {
    return (await readSettings(this.database, tenant_id)).second_reviewer;
  }

  private async snapshot(tenant_id: string, session_id: string): Promise<SessionState | undefined> {
    const [row] = await this.database.read<{ state: SessionState }>(
      tenant_id,
      'select state from session_snapshots where session_id = $1 and version = $2',
      [session_id, STATE_VERSION],
    );
    return row?.state;
  }
}

/** Every transaction takes its locks in one order: the logs by session, the tenant's slots, its audit chain. */
async function commitAll(sql: Sql, commits: Commit[]): Promise<Committed[]> {
  const logged = commits
    .toSorted((one, other) => (one.after.session_id < other.after.session_id ? -1 : 1))
    .flatMap((commit) => [
      appendEvents(sql, commit.events),
      projectApprovals(sql, commit.events),
      projectSources(sql, commit.events),
      saveSnapshot(sql, commit),
    ]);
  const listed = commits.map((commit) => updateList(sql, commit));
  const recorded = commits.flatMap(({ events, after }) =>
    events.flatMap((event) => record(sql, event, after) ?? []),
  );
  const [committed] = await Promise.all([Promise.all(listed), ...logged, ...recorded]);
  return committed;
}

async function updateList(sql: Sql, commit: Commit): Promise<Committed> {
  const { before, after, events, takesSlot } = commit;
  const moved = !before || statusOf(before) !== statusOf(after);
  const sendsTasks = events.some(({ type }) => type === 'step_started');
  const [, , next, lane] = await Promise.all([
    takesSlot ? sql('select take_slot($1)', [before?.queued ?? false]) : undefined,
    projectSession(sql, commit),
    moved ? nextInQueue(sql) : undefined,
    sendsTasks ? laneOf(sql, after.session_id) : ('front' as const),
  ]);
  return { next, lane };
}

async function nextInQueue(sql: Sql): Promise<string | undefined> {
  const [row] = await sql<{ session_id: string }>(
    `select session_id from sessions where status = 'queued' order by created_at limit 1`,
  );
  return row?.session_id;
}

async function laneOf(sql: Sql, session_id: string): Promise<Lane> {
  const older = await sql(
    `select from sessions
     where status = 'running' and created_at < (select created_at from sessions where session_id = $1)
     order by created_at limit ${FRONT_SESSIONS}`,
    [session_id],
  );
  return older.length < FRONT_SESSIONS ? 'front' : 'back';
}

function projectSession(sql: Sql, { before, after, events: [{ at }] }: Commit): Promise<unknown> {
  const { session_id, seq, usage, plan, ending, report, signature, charter, route } = after;
  const always = [
    session_id,
    statusOf(after),
    seq,
    usage,
    nextDeadline(after),
    at,
    route,
    openTaskIds(after),
  ];
  return before
    ? sql(
        `update sessions set status = $2, seq = $3, usage = $4, due_at = $5, updated_at = $6,
           route = $7, tasks_out = $8, mode = $9, reason = $10, report = $11, signature = $12
         where session_id = $1`,
        [...always, plan?.mode, storable('', ending?.reason), report, signature],
      )
    : sql(
        `insert into sessions (session_id, status, seq, usage, due_at, updated_at, created_at, route, tasks_out, charter, conversation_id)
         values ($1, $2, $3, $4, $5, $6, $6, $7, $8, $9, $10)`,
        [...always, charter, charter.conversation_id],
      );
}

const CLOSED_AS: Partial<Record<SessionEvent['type'], ApprovalStatus>> = {
  hitl_approved: 'approved',
  hitl_rejected: 'rejected',
  hitl_edited: 'edited',
  hitl_withdrawn: 'withdrawn',
  hitl_timeout: 'expired',
};

function projectApprovals(sql: Sql, events: SessionEvent[]): Promise<unknown> {
  const statements = events.flatMap((event) => {
    if (event.type === 'hitl_request') {
      return sql(
        `insert into approvals (checkpoint_id, session_id, subject, status, created_at, expires_at)
         values ($1, $2, $3, 'pending', $4, $5)`,
        [
          event.checkpoint_id,
          event.session_id,
          JSON.stringify(event.subject, storable),
          event.at,
          event.expires_at,
        ],
      );
    }
    if (event.type === 'session_complete') {
      return sql(`update approvals set status = 'withdrawn' where session_id = $1 and status = 'pending'`, [
        event.session_id,
      ]);
    }
    const status = CLOSED_AS[event.type];
    if (!status || !('checkpoint_id' in event)) return [];
    return sql('update approvals set status = $2 where checkpoint_id = $1', [event.checkpoint_id, status]);
  });
  return Promise.all(statements);
}

function projectSources(sql: Sql, events: SessionEvent[]): Promise<unknown> {
  const statements = events.flatMap((event) => {
    if (event.type === 'inheritance_dropped') {
      return sql(`delete from session_sources where session_id = $1 and 'S' || number = any($2)`, [
        event.session_id,
        event.source_ids,
      ]);
    }
    if (!('sources' in event) || event.sources.length === 0) return [];
    const rows = event.sources.map(({ source_id, tool, snapshot, retracted }) => {
      return { number: Number(source_id.slice(1)), tool, snapshot, retracted };
    });
    return sql(
      `insert into session_sources (session_id, retrieved_at, number, tool, snapshot, retracted)
       select $1, coalesce((select retrieved_at from session_sources where session_id = $4 and number = source.number), $2), *
       from json_to_recordset($3) as source (number int, tool text, snapshot text, retracted boolean)
       on conflict (session_id, number) do update
       set tool = excluded.tool, snapshot = excluded.snapshot, retracted = excluded.retracted`,
      // A fork's sources were retrieved when its parent retrieved them.
      [
        event.session_id,
        event.at,
        JSON.stringify(rows),
        event.type === 'session_forked' ? event.parent_session_id : null,
      ],
    );
  });
  return Promise.all(statements);
}

/** Only the newest is kept: keeping all would make storage grow with the square of a session's length. */
async function saveSnapshot(sql: Sql, { before, after }: Commit): Promise<void> {
  if (Math.floor(after.seq / SNAPSHOT_EVERY) === Math.floor((before?.seq ?? 0) / SNAPSHOT_EVERY)) return;
  await sql(
    `insert into session_snapshots (session_id, version, state) values ($1, $2, $3)
     on conflict (session_id) do update set version = excluded.version, state = excluded.state`,
    [after.session_id, STATE_VERSION, JSON.stringify(after, storable)],
  );
}
