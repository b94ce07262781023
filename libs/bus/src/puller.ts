import { EventEmitter, once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import type { ConsumerMessages, JsMsg } from '@nats-io/jetstream';
import PQueue from 'p-queue';
import { atMost } from './at-most.js';
import { LANES, priorityOf, redeliveryDelayMs, type Consumer, type Lane } from './bus.js';
import { inSendersTrace } from './trace-headers.js';
import { deliveryOf, type WorkStream } from './work-stream.js';

const PROGRESS_EVERY_MS = 2_500;

/**
 * Feeds one consumer from both lanes of a stream. A lane pulls only as many messages as there are free
 * slots, so that the rest stay with the server for other replicas. When both lanes pull for the same
 * slot, the loser's message takes the next one, and so they take turns.
 */
export class Puller {
  private readonly slots: PQueue;
  private readonly inHand = new Set<JsMsg>();
  private readonly pulls = new Map<Lane, ConsumerMessages>();
  private readonly room = new EventEmitter();
  private readonly progress = setInterval(() => void this.answerAll('working'), PROGRESS_EVERY_MS).unref();

  constructor(
    private readonly stream: WorkStream,
    private readonly consumer: Consumer<unknown>,
  ) {
    this.slots = new PQueue({ concurrency: consumer.concurrency });
    for (const lane of LANES) void this.pull(lane);
  }

  async stop(graceMs: number): Promise<void> {
    this.slots.pause();
    await Promise.all([...this.pulls.values()].map((pull) => pull.close()));
    await atMost(graceMs, this.slots.onPendingZero());
    clearInterval(this.progress);
    const handingBack = this.answerAll('nak');
    this.inHand.clear();
    await handingBack;
  }

  private isStopped(): boolean {
    return this.slots.isPaused;
  }

  private async pull(lane: Lane): Promise<void> {
    const { concurrency } = this.consumer;
    while (!this.isStopped()) {
      try {
        const source = await this.stream.consumer(lane);
        for (;;) {
          while (this.inHand.size >= concurrency) await once(this.room, 'freed');
          if (this.isStopped()) return;
          const max_messages = concurrency - this.inHand.size;
          const pull = await source.fetch({ max_messages, expires: 5_000, idle_heartbeat: 2_000 });
          this.pulls.set(lane, pull);
          for await (const message of pull) {
            this.inHand.add(message);
            void this.slots.add(() => this.handle(message, lane), { priority: priorityOf(lane) });
          }
        }
      } catch {
        // The server is away or was wiped; readiness reports it, and the next round declares the stream again.
        await sleep(500);
      }
    }
  }

  private async handle(message: JsMsg, lane: Lane): Promise<void> {
    const delivery = deliveryOf(message, lane);
    let handled = true;
    try {
      await inSendersTrace(message.headers, () => this.consumer.handle(message.json(), delivery));
    } catch {
      handled = false;
    }
    if (!this.inHand.delete(message)) return;
    this.room.emit('freed');
    await (handled
      ? this.stream.answer(message, 'ack')
      : this.stream.answer(message, 'nak', redeliveryDelayMs(delivery.count)));
  }

  private answerAll(reply: 'nak' | 'working'): Promise<unknown> {
    return Promise.all([...this.inHand].map((message) => this.stream.answer(message, reply)));
  }
}
