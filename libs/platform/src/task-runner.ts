import { setTimeout as sleep } from 'node:timers/promises';
import { Injectable } from '@nestjs/common';
import { Bus, type Delivery, type Lane } from '@warrant/bus';
import {
  isProblem,
  Problem,
  taskId,
  type Outcome,
  type StepResult,
  type TaskMessage,
} from '@warrant/contracts';
import { Blobs, Database, isAttemptOpen, type BlobBatch } from '@warrant/store';
import { LRUCache } from 'lru-cache';
import { Log } from './log.js';
import { Metrics } from './metrics.js';
import { Quarantine } from './quarantine.js';
import { StepClock } from './step-clock.js';

/** A task older than this may have been done elsewhere, or its session ended unheard, so the log is asked. */
const FRESH_MS = 2_000;

/** What a step has to hand while it works. */
export interface Attempt {
  /** Aborts when the session ends or its time is up. */
  signal: AbortSignal;
  lane: Lane;
  /** Stored before the result is sent, whether or not the step succeeds. */
  outputs: BlobBatch;
  /** Set as soon as a model has been called, so that a failed step is charged and traced too. */
  spent: Pick<StepResult, 'usage' | 'trace' | 'streamed'>;
  /** A wait in a queue, which does not count against the session's time. */
  queued: <Result>(wait: Promise<Result>) => Promise<Result>;
  /** Repeats one call through an outage. Left to fail, it has the whole of the work done again. */
  patiently: <Result>(call: () => Promise<Result>) => Promise<Result>;
}

type Product = Omit<StepResult, 'step_id' | 'attempt'>;
type Work = (attempt: Attempt) => Promise<Omit<Product, 'ms'>>;

interface Running {
  session_id: string;
  controller: AbortController;
  attempt: Attempt;
}

/** Turns one task into one result, whatever the work does. */
@Injectable()
export class TaskRunner {
  private readonly running = new Map<AbortSignal, Running>();
  private readonly ended = new LRUCache<string, true>({ max: 10_000, ttl: 5 * FRESH_MS });

  constructor(
    private readonly bus: Bus,
    private readonly blobs: Blobs,
    private readonly database: Database,
    private readonly quarantine: Quarantine,
    private readonly log: Log,
    private readonly metrics: Metrics,
  ) {
    bus.listen('session_ended', 'all', ({ session_id }) => {
      this.ended.set(session_id, true);
      for (const one of this.running.values()) if (one.session_id === session_id) one.controller.abort();
    });
  }

  async run(task: TaskMessage, { count, lane, ageMs }: Delivery, work: Work): Promise<void> {
    const { tenant_id, session_id, step_id, attempt } = task;
    const task_id = taskId(session_id, task);
    const perform = async () => {
      const doubtful = count > 1 || ageMs > FRESH_MS;
      if (this.ended.has(session_id) || (doubtful && !(await this.isOpen(task)))) return 'needless';
      return this.withinLimit(task, lane, work);
    };
    const product =
      (await (count === 1 ? perform() : this.quarantine.restart({ tenant_id, task_id }, perform))) ??
      this.setAside(task);
    if (product === 'needless') return;

    const { ms, outcome, usage } = product;
    this.metrics.stepSeconds.observe({ kind: task.job.kind, outcome: outcome.kind }, ms / 1000);
    this.log.debug('A step ended', { tenant_id, session_id, step_id, attempt, outcome: outcome.kind, ms });
    const send = (sent: Product) => {
      const message = { tenant_id, session_id, result: { ...sent, step_id, attempt } };
      return this.patiently(() => this.bus.enqueue('results', task_id, message, { lane }));
    };
    await send(product).catch((error: unknown) =>
      send({ outcome: failure(Problem.masking(error).message), ms, usage }),
    );
  }

  /** For code that was handed only the signal. */
  attemptWith(signal: AbortSignal): Attempt | undefined {
    return this.running.get(signal)?.attempt;
  }

  private async isOpen(task: TaskMessage): Promise<boolean> {
    const [open] = await this.patiently(() =>
      this.database.batch(task.tenant_id, (sql) => [isAttemptOpen(sql, task)]),
    );
    return open;
  }

  private setAside({ tenant_id, session_id, step_id }: TaskMessage): Product {
    this.metrics.tasksSetAside.inc();
    this.log.warn('A task was set aside', { tenant_id, session_id, step_id });
    const detail = `The step ${step_id} was set aside: the process that ran it died every time.`;
    return { outcome: failure(detail), ms: 0 };
  }

  private async withinLimit(task: TaskMessage, lane: Lane, work: Work): Promise<Product> {
    const { tenant_id, session_id, step_id, time_limit_ms } = task;
    const controller = new AbortController();
    const { signal } = controller;
    const clock = new StepClock(time_limit_ms, () => controller.abort());
    const attempt: Attempt = {
      signal,
      lane,
      outputs: this.blobs.batch(tenant_id, session_id),
      spent: {},
      queued: (wait) => clock.standingStill(wait),
      patiently: (call) => this.patiently(call, attempt),
    };
    this.running.set(signal, { session_id, controller, attempt });
    const failed = (error: unknown) => {
      this.log.failure('A step failed', error, { tenant_id, session_id, step_id });
      const { message, code } = Problem.masking(error);
      return failure(message, code === 'model_reply_unusable');
    };
    let product: Product;
    try {
      product = { ...(await attempt.patiently(() => work(attempt))), ms: clock.stop() };
    } catch (error) {
      const ms = clock.stop();
      product = signal.aborted
        ? { outcome: failure(outOfTime(task, error)), ms: time_limit_ms }
        : { outcome: failed(error), ms };
    } finally {
      this.running.delete(signal);
    }
    // Left to throw, this would bring the task round again for ever, and its model call with it.
    return this.patiently(() => attempt.outputs.store()).then(
      () => ({ ...product, ...attempt.spent }),
      (error: unknown) => ({ ...attempt.spent, trace: undefined, outcome: failed(error), ms: product.ms }),
    );
  }

  /** An outage of our own servers is no fault of the step, so it is waited out rather than reported. */
  private async patiently<Result>(act: () => Promise<Result>, attempt?: Attempt): Promise<Result> {
    for (;;) {
      try {
        return await act();
      } catch (error) {
        const away = isProblem(error, 'unavailable');
        if (!away || attempt?.signal.aborted) throw error;
        const pause = this.untilDatabaseIsUp(attempt?.signal);
        await (attempt?.queued(pause) ?? pause);
      }
    }
  }

  private async untilDatabaseIsUp(signal?: AbortSignal): Promise<void> {
    const isUp = () =>
      this.database.check().then(
        () => true,
        () => false,
      );
    do await sleep(500, undefined, { ref: false });
    while (!signal?.aborted && !(await isUp()));
  }
}

const failure = (detail: string, retryable = false): Outcome => ({ kind: 'failed', detail, retryable });

function outOfTime({ job, step_id }: TaskMessage, error: unknown): string {
  if (error instanceof Problem) return error.message;
  return job.kind === 'tool' ? 'It did not answer in time.' : `The model did not finish ${step_id} in time.`;
}
