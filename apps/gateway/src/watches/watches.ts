import { randomUUID } from 'node:crypto';
import { Injectable } from '@nestjs/common';
import { may, Problem, type Actor, type StartSession } from '@warrant/contracts';
import { CHANGE_DETECTION } from '@warrant/missions';
import { Log } from '@warrant/platform';
import { audit, Database, readSession, type Sql } from '@warrant/store';
import { Keys, type Caller } from '../identity/keys.js';
import { SessionStarter } from '../sessions/session-starter.js';
import type { WatchRow } from './rows.js';
import { nextTime, type Schedule } from './schedule.js';
import { Scheduler } from './scheduler.js';

const MOST_WATCHES = 500;

/** What people do to a watch. Each change is audited in its own transaction. */
@Injectable()
export class Watches {
  constructor(
    private readonly database: Database,
    private readonly keys: Keys,
    private readonly sessions: SessionStarter,
    private readonly scheduler: Scheduler,
    private readonly log: Log,
  ) {}

  watch(caller: Caller, { cron, timezone, ...request }: StartSession & Schedule): Promise<string> {
    return this.create(caller, { request, follows: null, approval: null, cron, timezone });
  }

  /** To follow a report is to approve looking its sources up again: it lists them, and nothing else is asked. */
  async follow(
    caller: Caller,
    { session_id: id, ...schedule }: { session_id: string } & Schedule,
  ): Promise<string> {
    const { session_id, report } = await readSession(this.database, caller.tenant_id, id);
    if (!report) throw new Problem('conflict', 'session_id: only a released report can be followed.');
    return this.create(caller, {
      request: { goal: '', mission: CHANGE_DETECTION },
      follows: session_id,
      approval: {
        by: caller.actor,
        at: new Date().toISOString(),
        session_id,
        mission: CHANGE_DETECTION,
        repeat: { calls: [] },
        searches: [],
      },
      ...schedule,
    });
  }

  async pause({ tenant_id, watch_id }: WatchRow, by: Actor): Promise<void> {
    await this.database.batch(tenant_id, (sql) => [
      sql('update watches set next_run_at = null where watch_id = $1', [watch_id]),
      audit(sql, 'watch.paused', by, { watch_id }),
    ]);
  }

  /** A watch whose owner may no longer run it passes to whoever resumes it. */
  async resume(watch: WatchRow, by: Actor): Promise<void> {
    const { tenant_id, watch_id, owner } = watch;
    const holder = (await this.keys.holder(tenant_id, owner.key_id))?.actor;
    const heir = holder && may(holder.role, 'run') ? holder : by;
    await this.database.batch(tenant_id, (sql) => [
      sql(
        'update watches set next_run_at = coalesce(next_run_at, $2), reason = null, owner = $3 where watch_id = $1',
        [watch_id, nextTime(watch, new Date()), heir],
      ),
      audit(sql, 'watch.resumed', by, { watch_id, taken_over: heir.key_id !== owner.key_id }),
    ]);
  }

  async runNow({ tenant_id, watch_id }: WatchRow, by: Actor): Promise<void> {
    const session_id = randomUUID();
    await this.database.transaction(tenant_id, async (sql) => {
      await addRun(sql, watch_id, session_id);
      await audit(sql, 'watch.triggered', by, { watch_id, session_id });
    });
    await this.startAtOnce(tenant_id, session_id);
  }

  /** Its sessions stay, and so does what it found out about reports. */
  async delete({ tenant_id, watch_id }: WatchRow, by: Actor): Promise<void> {
    await this.database.batch(tenant_id, (sql) => [
      sql('delete from watches where watch_id = $1', [watch_id]),
      audit(sql, 'watch.deleted', by, { watch_id }),
    ]);
  }

  /** The first run starts now, so that whoever asked for the watch is there to approve it. */
  private async create(
    caller: Caller,
    {
      request,
      follows,
      approval,
      cron,
      timezone,
    }: Pick<WatchRow, 'request' | 'follows' | 'approval'> & Schedule,
  ): Promise<string> {
    const [watch_id, next_run_at] = [randomUUID(), nextTime({ cron, timezone }, new Date())];
    const { tenant_id, actor } = caller;
    // What the check stores belongs to the first run, and is erased with it.
    const session_id = randomUUID();
    if (!follows) await this.sessions.charter(caller, request, { session_id });
    await this.database.transaction(tenant_id, async (sql) => {
      const added = await sql(
        `insert into watches (watch_id, request, follows, cron, timezone, owner, approval, next_run_at)
         select $1, $2, $3, $4, $5, $6, $7, $8 where (select count(*) from watches) < ${MOST_WATCHES} returning 1`,
        [watch_id, request, follows, cron, timezone, actor, approval, next_run_at],
      );
      if (added.length === 0)
        throw new Problem('conflict', `A tenant may have ${MOST_WATCHES} watches. Delete one first.`);
      await addRun(sql, watch_id, session_id);
      await audit(sql, 'watch.created', actor, { watch_id, cron, timezone, follows });
    });
    await this.startAtOnce(tenant_id, session_id);
    return watch_id;
  }

  /** The run is on record, so if this fails the scheduler starts it. */
  private startAtOnce(tenant_id: string, session_id: string): Promise<void> {
    return this.scheduler.attend(tenant_id, session_id).catch((error: unknown) => {
      this.log.failure('A watch was held up', error, { tenant_id, session_id });
    });
  }
}

async function addRun(sql: Sql, watch_id: string, session_id: string): Promise<void> {
  const [run] = await sql(
    `insert into watch_runs (watch_id, due_at, session_id, claimed_until)
     select $1, $2, $3, now() + interval '10 s' where not exists (
       select from watch_runs join sessions using (session_id)
       where watch_id = $1 and stage = 'started' and status in ('queued', 'running'))
     on conflict do nothing returning 1`,
    [watch_id, new Date(), session_id],
  );
  if (!run) throw new Problem('conflict', 'A run of this watch is already at work.');
}
