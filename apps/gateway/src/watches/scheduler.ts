import { Injectable, type OnApplicationBootstrap } from '@nestjs/common';
import { Log, Repeating } from '@warrant/platform';
import { Database } from '@warrant/store';
import { readWatch, type RunRow } from './rows.js';
import { RunRecorder } from './run-recorder.js';
import { RunStarter } from './run-starter.js';
import { nextTime } from './schedule.js';

const PAUSE_MS = 1_000;
const MOST_AT_ONCE = 20;

interface Due {
  tenant_id: string;
  watch_id: string;
}

/**
 * Every gateway runs this. A time that falls due becomes a row, by one of them; the row names its session,
 * and stays due until that has started. So a run happens once, whoever dies when.
 */
@Injectable()
export class Scheduler implements OnApplicationBootstrap {
  constructor(
    private readonly database: Database,
    private readonly starter: RunStarter,
    private readonly recorder: RunRecorder,
    private readonly repeating: Repeating,
    private readonly log: Log,
  ) {}

  onApplicationBootstrap(): void {
    this.repeating.every('Watching', PAUSE_MS, async () => {
      const due = await this.database.query<Due>(null, 'select * from due_watches($1, $2)', [
        new Date(),
        MOST_AT_ONCE,
      ]);
      await this.each(due, (watch) => this.fallDue(watch));
      const claimed = await this.database.query<RunRow>(null, 'select * from claim_watch_runs($1)', [
        MOST_AT_ONCE,
      ]);
      await this.each(claimed, ({ tenant_id, session_id }) => this.attend(tenant_id, session_id));
    });
  }

  /** Starts a run that is due, or records one that has stopped. Doing either twice does no harm. */
  async attend(tenant_id: string, session_id: string): Promise<void> {
    const [run] = await this.database.query<RunRow>(
      tenant_id,
      'select * from watch_runs where session_id = $1',
      [session_id],
    );
    if (!run) return;
    const watch = await readWatch(this.database, tenant_id, run.watch_id);
    if (run.stage === 'due') await this.starter.start(watch, run);
    if (run.stage === 'started') await this.recorder.record(watch, run);
  }

  /** The next time is counted from now, so the times that were missed in an outage make one run between them. */
  private async fallDue({ tenant_id, watch_id }: Due): Promise<void> {
    const now = new Date();
    const watch = await readWatch(this.database, tenant_id, watch_id);
    await this.database.query(
      tenant_id,
      `with moved as (
         update watches set next_run_at = $4 where watch_id = $1 and next_run_at = $2 and next_run_at <= $3 returning 1)
       insert into watch_runs (watch_id, due_at) select $1, $3 from moved on conflict do nothing`,
      [watch_id, watch.next_run_at, now, nextTime(watch, now)],
    );
  }

  private async each<Row extends { tenant_id: string }>(rows: Row[], work: (row: Row) => Promise<void>) {
    await Promise.all(
      rows.map((row) =>
        work(row).catch((error: unknown) => this.log.failure('A watch was held up', error, row)),
      ),
    );
  }
}
