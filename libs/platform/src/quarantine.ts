import { Injectable, type BeforeApplicationShutdown } from '@nestjs/common';
import { Database } from '@warrant/store';
import PQueue from 'p-queue';

export interface Suspect {
  tenant_id: string;
  task_id: string;
}

/**
 * Finds the task that crashes its process, among all those that die with it. A task that has been
 * cut short runs in smaller company each time, and at last alone, so only the guilty one goes on dying.
 * Starts are counted in Postgres: the bus also counts deliveries that never started, and may be wiped.
 */
@Injectable()
export class Quarantine implements BeforeApplicationShutdown {
  private readonly alone = new PQueue({ concurrency: 1 });
  /** The company in which a task makes its first restart, its second, and so on. */
  private readonly wards = [
    new PQueue(),
    new PQueue({ concurrency: 16 }),
    this.alone,
    this.alone,
    this.alone,
  ];
  private readonly running = new Set<Suspect>();

  constructor(private readonly database: Database) {}

  /** Resolves with nothing, and does not run it, when the task has used up its restarts. */
  async restart<Result>(suspect: Suspect, run: () => Promise<Result>): Promise<Result | undefined> {
    const [row] = await this.query(suspect, 'select restarts from restarted_tasks where task_id = $1');
    const ward = this.wards[row?.restarts ?? 0];
    if (!ward) return this.clear(suspect).then(() => undefined);
    return ward.add(async () => {
      await this.query(
        suspect,
        `insert into restarted_tasks (task_id) values ($1)
         on conflict (task_id) do update set restarts = restarted_tasks.restarts + 1`,
      );
      this.running.add(suspect);
      return run().finally(() => this.clear(suspect));
    });
  }

  /** A task that is handed back in good order has crashed nothing. */
  async beforeApplicationShutdown(): Promise<void> {
    for (const ward of this.wards) ward.pause();
    await Promise.all([...this.running].map((suspect) => this.clear(suspect)));
  }

  /** It must not cost a finished task its result, and a row that is left behind harms nothing. */
  private async clear(suspect: Suspect): Promise<void> {
    this.running.delete(suspect);
    await this.query(suspect, 'delete from restarted_tasks where task_id = $1').catch(() => undefined);
  }

  private query({ tenant_id, task_id }: Suspect, text: string) {
    return this.database.query<{ restarts: number }>(tenant_id, text, [task_id]);
  }
}
