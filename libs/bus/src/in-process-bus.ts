import { EventEmitter } from 'node:events';
import { context } from '@opentelemetry/api';
import { Problem, type Notices, type Queues } from '@warrant/contracts';
import PQueue from 'p-queue';
import { atMost } from './at-most.js';
import {
  Bus,
  priorityOf,
  redeliveryDelayMs,
  type Consumer,
  type Depth,
  type Sending,
  type MessageTo,
  type ReplyFrom,
  type Subject,
} from './bus.js';

const LAST_RESULTS_MS = 2_000;

interface LocalQueue {
  work: PQueue;
  held: Set<string>;
  consumer?: Consumer<unknown>;
}

/** The embedded bus. It forgets everything with its process, and the sweeps send it all again. */
export class InProcessBus extends Bus {
  private readonly servers = new Map<Subject, (message: never) => Promise<unknown>>();
  private readonly queues = new Map<keyof Queues, LocalQueue>();
  private readonly notices = new EventEmitter().setMaxListeners(0);

  async request<S extends Subject>(subject: S, message: MessageTo<S>): Promise<ReplyFrom<S>> {
    const handle = this.servers.get(subject);
    if (!handle) throw new Problem('unavailable', `No service answers ${subject}.`);
    try {
      return (await handle(message as never)) as ReplyFrom<S>;
    } catch (error) {
      throw Problem.masking(error);
    }
  }

  serve<S extends Subject>(subject: S, handle: (message: MessageTo<S>) => Promise<ReplyFrom<S>>): void {
    this.servers.set(subject, handle);
  }

  enqueue<Q extends keyof Queues>(
    name: Q,
    id: string,
    message: Queues[Q],
    { lane = 'front', again }: Sending = {},
  ): Promise<void> {
    const [queue, sentAt] = [this.queue(name), Date.now()];
    const handle = context.bind(context.active(), async (count: number) =>
      queue.consumer?.handle(message, { count, lane, ageMs: Date.now() - sentAt }),
    );
    const deliver = (count: number) =>
      queue.work
        .add(() => handle(count), { priority: priorityOf(lane) })
        .then(
          () => queue.held.delete(id),
          () => setTimeout(() => void deliver(count + 1), redeliveryDelayMs(count)).unref(),
        );
    if (!queue.held.has(id)) {
      queue.held.add(id);
      void deliver(again ? 2 : 1);
    }
    return Promise.resolve();
  }

  consume<Q extends keyof Queues>(name: Q, consumer: Consumer<Queues[Q]>): void {
    const queue = this.queue(name);
    queue.consumer = consumer;
    queue.work.concurrency = consumer.concurrency;
    queue.work.start();
  }

  held(name: keyof Queues): Promise<Set<string>> {
    return Promise.resolve(new Set(this.queue(name).held));
  }

  depth(name: keyof Queues): Promise<Depth> {
    const { size, pending } = this.queue(name).work;
    return Promise.resolve({ waiting: size, inHand: pending });
  }

  notify<T extends keyof Notices>(topic: T, key: string, notice: Notices[T]): void {
    this.notices.emit(`${topic}.${key}`, notice);
  }

  listen<T extends keyof Notices>(topic: T, key: string, hear: (notice: Notices[T]) => void): () => void {
    this.notices.on(`${topic}.${key}`, hear);
    return () => this.notices.off(`${topic}.${key}`, hear);
  }

  get listeners(): number {
    return this.notices.eventNames().reduce((sum, name) => sum + this.notices.listenerCount(name), 0);
  }

  check(): Promise<void> {
    return Promise.resolve();
  }

  /** Results go last: none would outlive the process, and each that is lost is a call made twice. */
  async drain(graceMs: number): Promise<void> {
    const { work: results } = this.queue('results');
    const others = [...this.queues.values()].map(({ work }) => work).filter((work) => work !== results);
    for (const work of others) work.pause();
    await atMost(graceMs, Promise.all(others.map((work) => work.onPendingZero())));
    await atMost(LAST_RESULTS_MS, results.onIdle());
  }

  close(): Promise<void> {
    for (const { work } of this.queues.values()) work.pause();
    return Promise.resolve();
  }

  private queue(name: keyof Queues): LocalQueue {
    const queue = this.queues.get(name) ?? { work: new PQueue({ autoStart: false }), held: new Set() };
    this.queues.set(name, queue);
    return queue;
  }
}
