import { setTimeout as sleep } from 'node:timers/promises';
import {
  AckPolicy,
  RetentionPolicy,
  StorageType,
  type ConsumerMessages,
  type JetStreamClient,
  type JetStreamManager,
  type JsMsg,
} from '@nats-io/jetstream';
import { nanos } from '@nats-io/transport-node';
import { CLOSING_GRACE_MS, redeliveryDelayMs, type Consumer } from './bus.js';

const ACK_WAIT_MS = 10_000;
const PROGRESS_EVERY_MS = 2_500;
const DURABLE = 'pool';

/**
 * One work-queue stream with one durable pull consumer. Each message has its id as its subject,
 * so the stream's list of subjects is the list of what it still holds.
 */
export class JetStreamQueue {
  private readonly stream: string;
  private readonly prefix: string;
  private readonly inHand = new Map<JsMsg, Promise<void>>();
  private declared?: Promise<void>;
  private pull?: ConsumerMessages;
  private slotFreed?: () => void;
  private stopped = false;

  constructor(
    private readonly client: JetStreamClient,
    private readonly manager: JetStreamManager,
    namespace: string,
    name: string,
  ) {
    this.stream = `${namespace}_${name}`;
    this.prefix = `${namespace}.queue.${name}.`;
  }

  async publish(id: string, payload: string): Promise<void> {
    await this.withStream(() => this.client.publish(this.prefix + id, payload, { msgID: id }));
  }

  async held(): Promise<Set<string>> {
    const filter = { subjects_filter: `${this.prefix}>` };
    const { state } = await this.withStream(() => this.manager.streams.info(this.stream, filter));
    return new Set(Object.keys(state.subjects ?? {}).map((subject) => subject.slice(this.prefix.length)));
  }

  /** Pulls only as many messages as it can start at once, so that none waits here unseen by other replicas. */
  async consume(consumer: Consumer<unknown>): Promise<void> {
    const progress = setInterval(
      () => this.answerAll((message) => message.working()),
      PROGRESS_EVERY_MS,
    ).unref();
    while (!this.stopped) {
      try {
        const source = await this.withStream(() => this.client.consumers.get(this.stream, DURABLE));
        for (;;) {
          while (this.inHand.size >= consumer.concurrency)
            await new Promise<void>((go) => (this.slotFreed = go));
          if (this.isStopped()) break;
          const max_messages = consumer.concurrency - this.inHand.size;
          this.pull = await source.fetch({ max_messages, expires: 5_000, idle_heartbeat: 1_000 });
          for await (const message of this.pull) this.inHand.set(message, this.handle(message, consumer));
        }
      } catch {
        // The server is away or was wiped; readiness reports it, and the next round declares the stream again.
        await sleep(500);
      }
    }
    clearInterval(progress);
  }

  async stop(): Promise<void> {
    this.stopped = true;
    await this.pull?.close();
    await Promise.race([
      Promise.all(this.inHand.values()),
      sleep(CLOSING_GRACE_MS, undefined, { ref: false }),
    ]);
    this.answerAll((message) => message.nak());
    this.inHand.clear();
    this.slotFreed?.();
  }

  private isStopped(): boolean {
    return this.stopped;
  }

  private async handle(message: JsMsg, consumer: Consumer<unknown>): Promise<void> {
    const delivery = { count: message.info.deliveryCount };
    const handled = await Promise.resolve()
      .then(() => consumer.handle(message.json(), delivery))
      .then(
        () => true,
        () => false,
      );
    if (!this.inHand.delete(message)) return;
    this.slotFreed?.();
    answer(() => (handled ? message.ack() : message.nak(redeliveryDelayMs(delivery))));
  }

  private answerAll(reply: (message: JsMsg) => void): void {
    for (const message of this.inHand.keys()) answer(() => reply(message));
  }

  /** Declares the stream on first use, and again after a failure, since the server may have lost it. */
  private async withStream<T>(act: () => Promise<T>): Promise<T> {
    try {
      await (this.declared ??= this.declare());
      return await act();
    } catch {
      await (this.declared = this.declare());
      return act();
    }
  }

  private async declare(): Promise<void> {
    await this.manager.streams.add({
      name: this.stream,
      subjects: [`${this.prefix}>`],
      retention: RetentionPolicy.Workqueue,
      storage: StorageType.File,
      duplicate_window: nanos(ACK_WAIT_MS),
    });
    await this.manager.consumers.add(this.stream, {
      durable_name: DURABLE,
      ack_policy: AckPolicy.Explicit,
      ack_wait: nanos(ACK_WAIT_MS),
      max_ack_pending: 100_000,
    });
  }
}

function answer(reply: () => void): void {
  try {
    reply();
  } catch {
    // The connection is closed. The message comes round again, which every handler expects.
  }
}
