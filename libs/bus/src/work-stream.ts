import {
  AckPolicy,
  RetentionPolicy,
  StorageType,
  type Consumer,
  type JetStreamManager,
  type JsMsg,
} from '@nats-io/jetstream';
import { nanos } from '@nats-io/transport-node';
import { LANES, type Delivery, type Depth, type Lane, type Sending } from './bus.js';
import { traceHeaders } from './trace-headers.js';

const ACK_WAIT_MS = 10_000;

/**
 * How long the server remembers an id. An orchestrator that stalls between its commit and its publish must
 * find that the sweep has sent the task already. A document's id comes again when a failed file is uploaded anew.
 */
const duplicateWindowMs = (queue: string) => (queue === 'documents' ? ACK_WAIT_MS : 120_000);

const AGAIN = 'Warrant-Again';

/**
 * One work-queue stream, with a durable pull consumer for each lane. Each message has its id in its
 * subject, so the stream's list of subjects is the list of what it still holds.
 */
export class WorkStream {
  private readonly name: string;
  private readonly prefix: string;
  /** Resolves with the time at which the server made the stream. */
  private declared?: Promise<number>;

  constructor(
    private readonly manager: JetStreamManager,
    namespace: string,
    private readonly queue: string,
  ) {
    this.name = `${namespace}_${queue}`;
    this.prefix = `${namespace}.queue.${queue}.`;
  }

  async publish(id: string, payload: string, { lane = 'front', again }: Sending): Promise<void> {
    const headers = traceHeaders();
    if (again) headers.set(AGAIN, 'true');
    await this.use(() =>
      this.manager.jetstream().publish(`${this.prefix}${lane}.${id}`, payload, { msgID: id, headers }),
    );
  }

  async held(): Promise<Set<string>> {
    const filter = { subjects_filter: `${this.prefix}>` };
    const { state } = await this.use(() => this.manager.streams.info(this.name, filter));
    const idOf = (subject: string) => subject.slice(subject.indexOf('.', this.prefix.length) + 1);
    return new Set(Object.keys(state.subjects ?? {}).map(idOf));
  }

  async depth(): Promise<Depth> {
    const lanes = await this.use(() =>
      Promise.all(LANES.map((lane) => this.manager.consumers.info(this.name, lane))),
    );
    return {
      waiting: lanes.reduce((sum, { num_pending }) => sum + num_pending, 0),
      inHand: lanes.reduce((sum, { num_ack_pending }) => sum + num_ack_pending, 0),
    };
  }

  consumer(lane: Lane): Promise<Consumer> {
    return this.use(() => this.manager.jetstream().consumers.get(this.name, lane));
  }

  /**
   * An answer names its message by number, and a wiped server numbers from 1 again. So an answer
   * to a message from before the wipe would settle another one, and is not sent.
   */
  async answer(message: JsMsg, reply: 'ack' | 'nak' | 'working', delayMs?: number): Promise<void> {
    try {
      if (sentAt(message) >= (await this.declaration())) message[reply](delayMs);
    } catch {
      // The server is away. The message comes round again, which every handler expects.
    }
  }

  /** The server may have lost the stream, so it is declared again before its next use. */
  doubt(): void {
    this.declared = undefined;
  }

  private async use<Result>(act: () => Promise<Result>): Promise<Result> {
    await this.declaration();
    return act().catch(() => {
      this.doubt();
      return this.declaration().then(act);
    });
  }

  private declaration(): Promise<number> {
    return (this.declared ??= this.declare().catch((error: unknown) => {
      this.doubt();
      throw error;
    }));
  }

  private async declare(): Promise<number> {
    const { created } = await this.manager.streams.add({
      name: this.name,
      subjects: [`${this.prefix}>`],
      retention: RetentionPolicy.Workqueue,
      storage: StorageType.File,
      duplicate_window: nanos(duplicateWindowMs(this.queue)),
    });
    for (const lane of LANES) {
      await this.manager.consumers.add(this.name, {
        durable_name: lane,
        filter_subject: `${this.prefix}${lane}.>`,
        ack_policy: AckPolicy.Explicit,
        ack_wait: nanos(ACK_WAIT_MS),
        max_ack_pending: 100_000,
      });
    }
    return Date.parse(created);
  }
}

const sentAt = ({ info }: JsMsg) => Math.ceil(info.timestampNanos / 1e6);

export const deliveryOf = (message: JsMsg, lane: Lane): Delivery => ({
  count: message.info.deliveryCount + (message.headers?.has(AGAIN) ? 1 : 0),
  lane,
  ageMs: Math.max(0, Date.now() - sentAt(message)),
});
