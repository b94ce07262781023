import { jetstreamManager, type JetStreamManager } from '@nats-io/jetstream';
import { connect, type Msg, type NatsConnection, type Subscription } from '@nats-io/transport-node';
import { Problem, type Notices, type ProblemDocument, type Queues } from '@warrant/contracts';
import { atMost } from './at-most.js';
import {
  Bus,
  type Consumer,
  type Depth,
  type MessageTo,
  type ReplyFrom,
  type Sending,
  type Subject,
} from './bus.js';
import { Puller } from './puller.js';
import { inSendersTrace, traceHeaders } from './trace-headers.js';
import { WorkStream } from './work-stream.js';

/** A service at work on a request sends empty messages meanwhile, so a slow one can be told from a dead one. */
const HEARTBEAT_MS = 2_000;
const LONGEST_SILENCE_MS = 10_000;
const LONGEST_REQUEST_MS = 180_000;
const LAST_ANSWERS_MS = 3_000;
const HEADER_BYTES = 1_024;

type Envelope<Reply> = { reply: Reply } | { problem: ProblemDocument };

export class NatsBus extends Bus {
  private readonly streams = new Map<keyof Queues, WorkStream>();
  private readonly pullers: Puller[] = [];
  private readonly served: Subscription[] = [];
  private readonly answering = new Set<Promise<void>>();
  private readonly listening = new Set<Subscription>();

  private constructor(
    private readonly connection: NatsConnection,
    private readonly manager: JetStreamManager,
    private readonly namespace: string,
  ) {
    super();
    void this.doubtStreamsAfterOutages();
  }

  /** `url` may hold `user:password@` or `token@`. */
  static async connect(url: string, namespace: string): Promise<NatsBus> {
    const { host, protocol, username, password } = new URL(url);
    const [user, pass] = [decodeURIComponent(username), decodeURIComponent(password)];
    const connection = await connect({
      servers: host,
      ...(pass ? { user, pass } : { token: user || undefined }),
      ...(protocol === 'tls:' && { tls: {} }),
      timeout: 15_000,
      maxReconnectAttempts: -1,
      reconnectTimeWait: 500,
      pingInterval: 5_000,
      noAsyncTraces: true,
      // Otherwise two refused reconnections end the connection for good, in a process that looks alive.
      ignoreAuthErrorAbort: true,
    }).catch((error: unknown) => {
      throw unavailable(`Cannot reach NATS at ${host} (NATS_URL)`, error);
    });
    if (!connection.info?.jetstream) {
      await connection.close();
      throw new Problem('unavailable', `NATS at ${host} (NATS_URL) has JetStream off. Start it with -js.`);
    }
    return new NatsBus(connection, await jetstreamManager(connection, { checkAPI: false }), namespace);
  }

  async request<S extends Subject>(subject: S, message: MessageTo<S>): Promise<ReplyFrom<S>> {
    const response = await this.exchange(subject, this.encode(message)).catch((error: unknown) => {
      throw unavailable(`No service answers ${subject}`, error);
    });
    const envelope = response.json<Envelope<ReplyFrom<S>>>();
    if ('problem' in envelope) throw Problem.fromDocument(envelope.problem);
    return envelope.reply;
  }

  serve<S extends Subject>(subject: S, handle: (message: MessageTo<S>) => Promise<ReplyFrom<S>>): void {
    const respond = async (request: Msg) => {
      const send = (payload: string) => this.connection.isClosed() || request.respond(payload);
      const giveUpAt = Date.now() + LONGEST_REQUEST_MS;
      const heartbeat = setInterval(() => Date.now() < giveUpAt && send(''), HEARTBEAT_MS).unref();
      try {
        send(this.encode({ reply: await inSendersTrace(request.headers, () => handle(request.json())) }));
      } catch (error) {
        send(JSON.stringify({ problem: Problem.masking(error).toDocument() }));
      } finally {
        clearInterval(heartbeat);
      }
    };
    const callback = (error: Error | null, request: Msg) => {
      if (error) return;
      const answer = respond(request).finally(() => this.answering.delete(answer));
      this.answering.add(answer);
    };
    this.served.push(this.connection.subscribe(`${this.namespace}.${subject}`, { queue: 'pool', callback }));
  }

  async enqueue<Q extends keyof Queues>(
    queue: Q,
    id: string,
    message: Queues[Q],
    sending: Sending = {},
  ): Promise<void> {
    await this.stream(queue).publish(id, this.encode(message), sending).catch(natsIsAway);
  }

  consume<Q extends keyof Queues>(queue: Q, consumer: Consumer<Queues[Q]>): void {
    this.pullers.push(new Puller(this.stream(queue), consumer));
  }

  held(queue: keyof Queues): Promise<Set<string>> {
    return this.stream(queue).held().catch(natsIsAway);
  }

  depth(queue: keyof Queues): Promise<Depth> {
    return this.stream(queue).depth().catch(natsIsAway);
  }

  notify<T extends keyof Notices>(topic: T, key: string, notice: Notices[T]): void {
    try {
      this.connection.publish(`${this.namespace}.notice.${topic}.${key}`, JSON.stringify(notice));
    } catch {
      // Closed, or too large for one message: listeners catch up from the database.
    }
  }

  listen<T extends keyof Notices>(topic: T, key: string, hear: (notice: Notices[T]) => void): () => void {
    const subscription = this.connection.subscribe(`${this.namespace}.notice.${topic}.${key}`, {
      callback: (error, message) => {
        if (!error) hear(message.json());
      },
    });
    this.listening.add(subscription);
    return () => {
      this.listening.delete(subscription);
      subscription.unsubscribe();
    };
  }

  get listeners(): number {
    return this.listening.size;
  }

  /** A server can answer pings after it has given up JetStream, as it does when its disk is full. */
  async check(): Promise<void> {
    await this.connection.rtt().catch(natsIsAway);
    await this.manager.getAccountInfo().catch(natsIsAway);
  }

  async drain(graceMs: number): Promise<void> {
    await Promise.all(this.pullers.splice(0).map((puller) => puller.stop(graceMs)));
  }

  async close(): Promise<void> {
    if (this.connection.isClosed()) return;
    const finish = async () => {
      await Promise.allSettled([this.drain(0), ...this.served.map((subscription) => subscription.drain())]);
      await Promise.allSettled(this.answering);
      await this.connection.flush().catch(() => undefined);
    };
    await atMost(LAST_ANSWERS_MS, finish());
    await this.connection.close();
  }

  private async doubtStreamsAfterOutages(): Promise<void> {
    for await (const { type } of this.connection.status())
      if (type === 'disconnect' || type === 'reconnect')
        for (const stream of this.streams.values()) stream.doubt();
  }

  /** No wait would mend a message that is too large, so it must not pass for an outage. */
  private encode(message: unknown): string {
    const [payload, most] = [JSON.stringify(message), this.connection.info?.max_payload ?? Infinity];
    if (Buffer.byteLength(payload) + HEADER_BYTES <= most) return payload;
    throw new Problem('too_large', `A message between services is over NATS's max_payload of ${most} bytes.`);
  }

  private async exchange(subject: Subject, payload: string): Promise<Msg> {
    const replies = await this.connection.requestMany(`${this.namespace}.${subject}`, payload, {
      headers: traceHeaders(),
      strategy: 'stall',
      maxWait: LONGEST_SILENCE_MS,
      stall: LONGEST_SILENCE_MS,
    });
    for await (const reply of replies) if (reply.data.length > 0) return reply;
    throw new Error(`it was silent for ${LONGEST_SILENCE_MS / 1000} s`);
  }

  private stream(queue: keyof Queues): WorkStream {
    const stream = this.streams.get(queue) ?? new WorkStream(this.manager, this.namespace, queue);
    this.streams.set(queue, stream);
    return stream;
  }
}

const unavailable = (what: string, cause: unknown) =>
  new Problem('unavailable', `${what}: ${cause instanceof Error ? cause.message : 'no answer'}.`, { cause });

function natsIsAway(cause: unknown): never {
  throw unavailable('NATS is not available', cause);
}
