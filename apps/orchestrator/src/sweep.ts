import { Injectable, type OnApplicationBootstrap } from '@nestjs/common';
import { Bus } from '@warrant/bus';
import { taskId, type SessionAddress, type TaskMessage } from '@warrant/contracts';
import { openTasks } from '@warrant/engine';
import { Log, Metrics, Repeating } from '@warrant/platform';
import { Database } from '@warrant/store';
import { Outbox } from './outbox.js';
import { RECHECK_MS, SessionStore } from './session-store.js';
import { Sessions } from './sessions.js';

const MOST_AT_ONCE = 200;

/** Fires deadlines, sends lost tasks again and wakes queues, from Postgres alone. */
@Injectable()
export class Sweep implements OnApplicationBootstrap {
  /** The first round looks ahead, so that work cut off by a restart goes on at once. */
  private lookAheadMs = RECHECK_MS;

  constructor(
    private readonly database: Database,
    private readonly bus: Bus,
    private readonly sessions: Sessions,
    private readonly store: SessionStore,
    private readonly outbox: Outbox,
    private readonly repeating: Repeating,
    private readonly metrics: Metrics,
    private readonly log: Log,
  ) {}

  onApplicationBootstrap(): void {
    this.repeating.every('The sweep', 500, () => this.visitDueSessions());
    this.repeating.every('Admission', RECHECK_MS, () => this.wakeQueues());
  }

  private async visitDueSessions(): Promise<void> {
    const dueBy = new Date(Date.now() + this.lookAheadMs);
    this.lookAheadMs = 0;
    for (;;) {
      const due = await this.database.query<SessionAddress>(
        null,
        'select * from claim_due_sessions($1, $2, $3)',
        [dueBy, new Date(Date.now() + RECHECK_MS + 1), MOST_AT_ONCE],
      );
      await this.resendLost(await this.tasksOut(due));
      if (due.length < MOST_AT_ONCE) return;
    }
  }

  /**
   * A task moves from its queue to the results and then into the log, and is acknowledged at each
   * place only once it is in the next. Looking in that order, a task seen nowhere is truly lost.
   */
  private async resendLost(out: TaskMessage[]): Promise<void> {
    if (out.length === 0) return;
    const held = await Promise.all([this.bus.held('agent_tasks'), this.bus.held('tool_tasks')]);
    held.push(await this.bus.held('results'));
    const idOf = (task: TaskMessage) => taskId(task.session_id, task);
    const unseen = out.filter((task) => !held.some((ids) => ids.has(idOf(task))));

    const suspects = new Map(
      unseen.map(({ tenant_id, session_id }) => [session_id, { tenant_id, session_id }]),
    );
    const unseenIds = new Set(unseen.map(idOf));
    const lost = (await this.tasksOut([...suspects.values()])).filter((task) => unseenIds.has(idOf(task)));
    this.metrics.tasksResent.inc(lost.length);
    const resend = async (task: TaskMessage) =>
      this.outbox.send(task.tenant_id, task, { lane: await this.store.laneOf(task), again: true });
    await Promise.all(lost.map(resend));
  }

  /** The tick also fires any deadline that is due. One session's failure holds no other back. */
  private async tasksOut(addresses: SessionAddress[]): Promise<TaskMessage[]> {
    const tasks = addresses.map(async (address) => {
      try {
        const { state } = await this.sessions.submit(address, { type: 'tick' });
        return state ? openTasks(state).map((task) => ({ ...task, ...address })) : [];
      } catch (error) {
        this.log.failure('A session was not swept', error, { ...address });
        return [];
      }
    });
    return (await Promise.all(tasks)).flat();
  }

  private async wakeQueues(): Promise<void> {
    const tenants = await this.database.query<{ tenant_id: string }>(
      null,
      'select * from tenants_with_queued_sessions()',
    );
    for (const { tenant_id } of tenants) {
      const session_id = await this.store.nextInQueue(tenant_id);
      if (session_id) await this.sessions.admit({ tenant_id, session_id });
    }
  }
}
