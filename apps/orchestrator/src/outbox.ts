import { Injectable } from '@nestjs/common';
import { Bus, type Lane, type Sending } from '@warrant/bus';
import { isProblem, taskId, type SessionEvent, type Task } from '@warrant/contracts';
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

  publish(tenant_id: string, state: SessionState, events: SessionEvent[], lane: Lane): void {
    const { session_id } = state;
    const started = new Set<string>();
    for (const event of events) {
      if (event.type === 'session_started') this.log.info('A session started', { tenant_id, session_id });
      if (event.type === 'step_started') started.add(event.step_id);
      if (event.type === 'claim_withheld') this.metrics.claimsWithheld.inc({ reason: event.reason });
      if (event.type === 'session_complete') {
        this.log.info('A session ended', { tenant_id, session_id, status: event.status, ...event.usage });
        this.metrics.sessionsEnded.inc({ status: event.status });
        if (state.steps.some(({ status }) => status === 'running'))
          this.bus.notify('session_ended', 'all', { session_id });
      }
    }
    if (started.size > 0) {
      for (const task of openTasks(state))
        if (started.has(task.step_id)) void this.send(tenant_id, task, { lane });
    }
    this.bus.notify('events', session_id, events);
  }

  async send(tenant_id: string, task: Task, sending: Sending): Promise<void> {
    const { session_id, step_id, attempt, job } = task;
    const [queue, id] = [
      job.kind === 'tool' ? 'tool_tasks' : 'agent_tasks',
      taskId(session_id, task),
    ] as const;
    const failIfTooLarge = (error: unknown) => {
      if (!isProblem(error, 'too_large')) throw error;
      const outcome = { kind: 'failed', detail: error.message, retryable: false } as const;
      return this.bus.enqueue('results', id, {
        tenant_id,
        session_id,
        result: { step_id, attempt, outcome, ms: 0 },
      });
    };
    await this.bus
      .enqueue(queue, id, { ...task, tenant_id }, sending)
      .catch(failIfTooLarge)
      .catch((error: unknown) =>
        this.log.failure('A task was not sent', error, { tenant_id, session_id, step_id }),
      );
  }
}
