import { Injectable } from '@nestjs/common';
import { Bus } from '@warrant/bus';
import { taskId, type SessionEvent, type Task } from '@warrant/contracts';
import { openTasks, type SessionState } from '@warrant/engine';
import { Log, Metrics } from '@warrant/platform';

/** Tells the rest of the house about a commit. Whatever is lost here, the sweep or a keep-alive makes good. */
@Injectable()
export class Outbox {
  constructor(
    private readonly bus: Bus,
    private readonly log: Log,
    private readonly metrics: Metrics,
  ) {}

  publish(tenant_id: string, state: SessionState, events: SessionEvent[]): void {
    const { session_id } = state;
    const started = new Set<string>();
    for (const event of events) {
      if (event.type === 'step_started') started.add(event.step_id);
      if (event.type === 'claim_withheld') this.metrics.claimsWithheld.inc({ reason: event.reason });
      if (event.type === 'session_complete') {
        this.metrics.sessionsEnded.inc({ status: event.status });
        if (state.steps.some(({ status }) => status === 'running'))
          this.bus.notify('session_ended', 'all', { session_id });
      }
    }
    if (started.size > 0) {
      for (const task of openTasks(state)) if (started.has(task.step_id)) void this.send(tenant_id, task);
    }
    this.bus.notify('events', session_id, events);
  }

  async send(tenant_id: string, task: Task): Promise<void> {
    const { session_id, step_id, job } = task;
    await this.bus
      .enqueue(job.kind === 'tool' ? 'tool_tasks' : 'agent_tasks', taskId(session_id, task), {
        ...task,
        tenant_id,
      })
      .catch((error: unknown) =>
        this.log.failure('A task was not sent', error, { tenant_id, session_id, step_id }),
      );
  }
}
