import { setTimeout as sleep } from 'node:timers/promises';
import { Injectable } from '@nestjs/common';
import { Bus, type Delivery } from '@warrant/bus';
import { Problem, taskId, type Outcome, type StepResult, type TaskMessage } from '@warrant/contracts';
import { Blobs, Database, type BlobBatch } from '@warrant/store';
import { LRUCache } from 'lru-cache';
import { Log } from './log.js';
import { Metrics } from './metrics.js';

const MAX_DELIVERIES = 8;

/** What a step has to hand while it works. */
export interface Attempt {
  /** Aborts when the session ends or its time is up. */
  signal: AbortSignal;
  /** Stored before the result is sent, whether or not the step succeeds. */
  outputs: BlobBatch;
  /** Set as soon as a model has been called, so that a failed step is charged and traced too. */
  spent: Pick<StepResult, 'usage' | 'trace' | 'streamed'>;
}

type Product = Omit<StepResult, 'step_id' | 'attempt' | 'ms'>;
type Work = (attempt: Attempt) => Promise<Product>;

/** Turns one task into exactly one result, whatever the work does. */
@Injectable()
export class TaskRunner {
  private readonly running = new Map<AbortController, string>();
  private readonly ended = new LRUCache<string, true>({ max: 10_000 });

  constructor(
    private readonly bus: Bus,
    private readonly blobs: Blobs,
    private readonly database: Database,
    private readonly log: Log,
    private readonly metrics: Metrics,
  ) {
    bus.listen('session_ended', 'all', ({ session_id }) => {
      this.ended.set(session_id, true);
      for (const [controller, owner] of this.running) if (owner === session_id) controller.abort();
    });
  }

  async run(task: TaskMessage, delivery: Delivery, work: Work): Promise<void> {
    const { tenant_id, session_id, step_id, attempt } = task;
    if (this.ended.has(session_id)) return;

    const started = performance.now();
    const product: Product & { ms?: number } =
      delivery.count > MAX_DELIVERIES
        ? {
            outcome: failure(
              `The step ${step_id} was cut short ${MAX_DELIVERIES} times, and has been set aside.`,
            ),
          }
        : await this.withinLimit(task, work);
    const ms = product.ms ?? Math.round(performance.now() - started);
    this.metrics.stepSeconds.observe({ job: task.job.kind, outcome: product.outcome.kind }, ms / 1000);

    const message = { tenant_id, session_id, result: { ...product, step_id, attempt, ms } };
    await this.patiently(() => this.bus.enqueue('results', taskId(session_id, task), message));
  }

  private async withinLimit(task: TaskMessage, work: Work): Promise<Product & { ms?: number }> {
    const { tenant_id, session_id, step_id, time_limit_ms } = task;
    const controller = new AbortController();
    const timer = setTimeout(() => controller.abort(), time_limit_ms).unref();
    const attempt: Attempt = { signal: controller.signal, outputs: this.blobs.batch(tenant_id), spent: {} };
    this.running.set(controller, session_id);
    let product: Product & { ms?: number };
    try {
      product = await this.patiently(() => work(attempt), controller.signal);
    } catch (error) {
      if (controller.signal.aborted) {
        product = { outcome: failure(outOfTime(task, error)), ms: time_limit_ms };
      } else {
        this.log.failure('A step failed', error, { tenant_id, session_id, step_id });
        const { message, code } = Problem.masking(error);
        product = { outcome: failure(message, code === 'model_reply_unusable') };
      }
    } finally {
      clearTimeout(timer);
      this.running.delete(controller);
    }
    await this.patiently(() => attempt.outputs.store());
    return { ...product, ...attempt.spent };
  }

  /** An outage of our own servers is no fault of the step, so it is waited out rather than reported. */
  private async patiently<Result>(act: () => Promise<Result>, signal?: AbortSignal): Promise<Result> {
    for (;;) {
      try {
        return await act();
      } catch (error) {
        if (!(error instanceof Problem) || error.code !== 'unavailable' || signal?.aborted) throw error;
        do await sleep(500, undefined, { ref: false });
        while (!signal?.aborted && !(await this.databaseIsUp()));
      }
    }
  }

  private databaseIsUp(): Promise<boolean> {
    return this.database.check().then(
      () => true,
      () => false,
    );
  }
}

const failure = (detail: string, retryable = false): Outcome => ({ kind: 'failed', detail, retryable });

function outOfTime({ job, step_id }: TaskMessage, error: unknown): string {
  if (error instanceof Problem) return error.message;
  return job.kind === 'tool' ? 'It did not answer in time.' : `The model did not finish ${step_id} in time.`;
}
