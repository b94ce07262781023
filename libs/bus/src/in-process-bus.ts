import { EventEmitter } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { Problem, type Notices, type Queues } from '@warrant/contracts';
import PQueue from 'p-queue';
import {
  Bus,
  CLOSING_GRACE_MS,
  redeliveryDelayMs,
  type Consumer,
  type MessageTo,
  type ReplyFrom,
  type Subject,
} from './bus.js';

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

  enqueue<Q extends keyof Queues>(name: Q, id: string, message: Queues[Q]): Promise<void> {
    const queue = this.queue(name);
    const deliver = (count: number) =>
      queue.work
        .add(async () => queue.consumer?.handle(message, { count }))
        .then(
          () => queue.held.delete(id),
          () => setTimeout(() => void deliver(count + 1), redeliveryDelayMs({ count })).unref(),
        );
    if (!queue.held.has(id)) {
      queue.held.add(id);
      void deliver(1);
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

  notify<T extends keyof Notices>(topic: T, key: string, notice: Notices[T]): void {
    this.notices.emit(`${topic}.${key}`, notice);
  }

  listen<T extends keyof Notices>(topic: T, key: string, hear: (notice: Notices[T]) => void): () => void {
    this.notices.on(`${topic}.${key}`, hear);
    return () => this.notices.off(`${topic}.${key}`, hear);
  }

  check(): Promise<void> {
    return Promise.resolve();
  }

  async close(): Promise<void> {
    const queues = [...this.queues.values()];
    for (const { work } of queues) work.pause();
    const finished = Promise.all(queues.map(({ work }) => work.onPendingZero()));
    await Promise.race([finished, sleep(CLOSING_GRACE_MS, undefined, { ref: false })]);
  }

  private queue(name: keyof Queues): LocalQueue {
    const queue = this.queues.get(name) ?? { work: new PQueue({ autoStart: false }), held: new Set() };
    this.queues.set(name, queue);
    return queue;
  }
}
