import { Injectable, type OnApplicationBootstrap } from '@nestjs/common';
import { Bus } from '@warrant/bus';
import { taskId, type SessionAddress } from '@warrant/contracts';
import { openTasks } from '@warrant/engine';
import { Metrics, Repeating } from '@warrant/platform';
import { Database } from '@warrant/store';
import PQueue from 'p-queue';
import { Outbox } from './outbox.js';
import { SessionStore } from './session-store.js';
import { Sessions } from './sessions.js';

/** A task that was committed more lately than this may not have been published yet. */
const GRACE_MS = 5_000;
const PAUSE_MS = 2_000;
const MOST_AT_ONCE = 200;

/** Sends again the tasks that are out and that the bus does not hold. A session whose tasks are all held is not loaded. */
@Injectable()
export class LostTasks implements OnApplicationBootstrap {
  /** The first round gives no grace, so that work cut off by a restart goes on at once. */
  private graceMs = 0;

  constructor(
    private readonly database: Database,
    private readonly bus: Bus,
    private readonly sessions: Sessions,
    private readonly store: SessionStore,
    private readonly outbox: Outbox,
    private readonly repeating: Repeating,
    private readonly metrics: Metrics,
  ) {}

  onApplicationBootstrap(): void {
    this.repeating.every('The search for lost tasks', PAUSE_MS, () => this.search());
  }

  /**
   * A task moves from its queue to the results and then into the log, and is acknowledged at each
   * place only once it is in the next. Looking in that order, a task seen nowhere is truly lost.
   */
  private async search(): Promise<void> {
    const quietSince = new Date(Date.now() - this.graceMs);
    this.graceMs = GRACE_MS;
    const quiet = await this.database.query<SessionAddress & { tasks_out: string[] }>(
      null,
      'select * from sessions_with_tasks_out($1)',
      [quietSince],
    );
    if (quiet.length === 0) return;
    const held = await Promise.all([this.bus.held('agent_tasks'), this.bus.held('tool_tasks')]);
    held.push(await this.bus.held('results'));

    const checks = quiet.flatMap(({ tasks_out, ...address }) => {
      const unseen = tasks_out.filter((id) => !held.some((ids) => ids.has(id)));
      return unseen.length > 0 ? () => this.resendIfStillOut(address, unseen) : [];
    });
    await new PQueue({ concurrency: MOST_AT_ONCE }).addAll(checks);
  }

  private async resendIfStillOut(address: SessionAddress, unseen: string[]): Promise<void> {
    const state = await this.sessions.tick(address);
    const lost = state
      ? openTasks(state).filter((task) => unseen.includes(taskId(task.session_id, task)))
      : [];
    if (lost.length === 0) return;
    this.metrics.tasksResent.inc(lost.length);
    const lane = await this.store.laneOf(address);
    await Promise.all(lost.map((task) => this.outbox.send(address.tenant_id, task, { lane, again: true })));
  }
}
