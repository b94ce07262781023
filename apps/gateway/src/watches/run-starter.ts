import { Injectable } from '@nestjs/common';
import { Bus } from '@warrant/bus';
import { isProblem, may, Problem, type Actor, type Charter } from '@warrant/contracts';
import { audit, Database, type SessionRow } from '@warrant/store';
import { Keys } from '../identity/keys.js';
import { pauseAfter } from './pause.js';
import { readWatch, type RunRow, type WatchRow } from './rows.js';
import { RunCharters } from './run-charters.js';
import { RunRecorder } from './run-recorder.js';

const STILL_AT_WORK = 'The run before was still at work.';
const BASELINE_ERASED =
  'Its baseline was erased, so this run could not be compared, and lays down a new one.';

/** Makes way for a run that is due, and starts its session. */
@Injectable()
export class RunStarter {
  constructor(
    private readonly database: Database,
    private readonly bus: Bus,
    private readonly keys: Keys,
    private readonly charters: RunCharters,
    private readonly recorder: RunRecorder,
  ) {}

  async start(watch: WatchRow, run: RunRow): Promise<void> {
    try {
      const charter = (await this.charterOf(run)) ?? (await this.open(watch, run));
      await (charter ? this.confirm(run, charter) : this.skip(run, STILL_AT_WORK));
    } catch (error) {
      // An outage leaves the run due. If another gateway started it meanwhile, its next turn finds that.
      if (!(error instanceof Problem) || error.status >= 500 || (await this.charterOf(run))) throw error;
      // A spent quota renews itself. Any other refusal would come again next time.
      await this.skip(run, error.message, { andPause: error.status !== 429 });
    }
  }

  /** Starts the session, unless the run before it is still at work. */
  private async open(watch: WatchRow, { tenant_id, watch_id, session_id, due_at }: RunRow) {
    const owner = await this.keys.holder(tenant_id, watch.owner.key_id);
    if (!owner || !may(owner.actor.role, 'run'))
      throw new Problem(
        'forbidden',
        "Its owner's key no longer works, or may no longer run sessions. Whoever resumes it becomes its owner.",
      );

    const unfinished = await this.database.query<RunRow & Pick<SessionRow, 'status'>>(
      tenant_id,
      `select run.*, status from watch_runs as run join sessions using (session_id)
       where watch_id = $1 and stage = 'started' and run.due_at < $2`,
      [watch_id, due_at],
    );
    if (unfinished.some(({ status }) => status === 'queued' || status === 'running')) return undefined;
    for (const earlier of unfinished) await this.supersede(watch, earlier);

    const charter = await this.charters.next(
      owner,
      await readWatch(this.database, tenant_id, watch_id),
      session_id,
    );
    await this.bus.request('sessions.start', { tenant_id, session_id, charter });
    return charter;
  }

  private async supersede(watch: WatchRow, earlier: RunRow): Promise<void> {
    const { tenant_id, watch_id, session_id } = earlier;
    const by: Actor = { key_id: watch_id, name: 'the next run of its watch', role: 'analyst' };
    await this.bus.request('sessions.cancel', { tenant_id, session_id, by }).catch((error: unknown) => {
      const hasEnded = isProblem(error, 'conflict');
      if (!hasEnded) throw error;
    });
    await this.recorder.record(watch, earlier);
  }

  private async charterOf({ tenant_id, session_id }: RunRow): Promise<Charter | undefined> {
    const [session] = await this.database.query<SessionRow>(
      tenant_id,
      'select charter from sessions where session_id = $1',
      [session_id],
    );
    return session?.charter;
  }

  private async confirm(
    { tenant_id, watch_id, session_id, due_at }: RunRow,
    charter: Charter,
  ): Promise<void> {
    const compared_with = await this.charters.comparedWith(tenant_id, charter);
    await this.database.transaction(tenant_id, async (sql) => {
      // An erased run leaves no row. The run that was approved is gone, and no released one has followed it.
      const [erased] = await sql(
        `select from watches where watch_id = $1 and follows is null and approval is not null
           and not exists (select from sessions where session_id = (approval ->> 'session_id')::uuid)
           and not exists (select from watch_runs join sessions using (session_id) where watch_id = $1 and report is not null)`,
        [watch_id],
      );
      const confirmed = await sql(
        `update watch_runs set stage = 'started', reason = $3, compared_with = $2, claimed_until = default
         where session_id = $1 and stage in ('due', 'skipped') returning 1`,
        [session_id, compared_with, erased ? BASELINE_ERASED : null],
      );
      const facts = { watch_id, session_id, due_at, compared_with, standing_approval: charter.standing };
      if (confirmed.length > 0) await audit(sql, 'watch.ran', null, facts);
    });
  }

  private async skip(run: RunRow, reason: string, { andPause = false } = {}): Promise<void> {
    await this.database.transaction(run.tenant_id, async (sql) => {
      await sql('select from watches where watch_id = $1 for update', [run.watch_id]);
      const skipped = await sql(
        `update watch_runs set stage = 'skipped', reason = $2 where session_id = $1 and stage = 'due' returning 1`,
        [run.session_id, reason],
      );
      if (skipped.length > 0 && andPause) await pauseAfter(sql, run, reason);
    });
  }
}
