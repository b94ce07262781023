import { jetstream, jetstreamManager, type JetStreamManager } from '@nats-io/jetstream';
import { connect, type Msg, type NatsConnection } from '@nats-io/transport-node';
import { Problem, type Notices, type ProblemDocument, type Queues } from '@warrant/contracts';
import { Bus, type Consumer, type MessageTo, type ReplyFrom, type Subject } from './bus.js';
import { JetStreamQueue } from './jetstream-queue.js';

/** A service at work on a request sends empty messages meanwhile, so a slow one can be told from a dead one. */
const HEARTBEAT_MS = 2_000;
const LONGEST_SILENCE_MS = 10_000;
const LONGEST_REQUEST_MS = 180_000;

type Envelope<Reply> = { reply: Reply } | { problem: ProblemDocument };

export class NatsBus extends Bus {
  private readonly queues = new Map<keyof Queues, JetStreamQueue>();

  private constructor(
    private readonly connection: NatsConnection,
    private readonly manager: JetStreamManager,
    private readonly namespace: string,
  ) {
    super();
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
    const response = await this.exchange(subject, JSON.stringify(message)).catch((error: unknown) => {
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
        send(JSON.stringify({ reply: await handle(request.json()) }));
      } catch (error) {
        send(JSON.stringify({ problem: Problem.masking(error).toDocument() }));
      } finally {
        clearInterval(heartbeat);
      }
    };
    this.connection.subscribe(`${this.namespace}.${subject}`, {
      queue: 'pool',
      callback: (error, request) => void (error ?? respond(request)),
    });
  }

  async enqueue<Q extends keyof Queues>(queue: Q, id: string, message: Queues[Q]): Promise<void> {
    await this.queue(queue).publish(id, JSON.stringify(message)).catch(natsIsAway);
  }

  consume<Q extends keyof Queues>(queue: Q, consumer: Consumer<Queues[Q]>): void {
    void this.queue(queue).consume(consumer);
  }

  held(queue: keyof Queues): Promise<Set<string>> {
    return this.queue(queue).held().catch(natsIsAway);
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
    return () => subscription.unsubscribe();
  }

  async check(): Promise<void> {
    await this.connection.rtt().catch(natsIsAway);
  }

  async close(): Promise<void> {
    await Promise.all([...this.queues.values()].map((queue) => queue.stop()));
    await this.connection.close();
  }

  private async exchange(subject: Subject, payload: string): Promise<Msg> {
    const replies = await this.connection.requestMany(`${this.namespace}.${subject}`, payload, {
      strategy: 'stall',
      maxWait: LONGEST_SILENCE_MS,
      stall: LONGEST_SILENCE_MS,
    });
    for await (const reply of replies) if (reply.data.length > 0) return reply;
    throw new Error(`it was silent for ${LONGEST_SILENCE_MS / 1000} s`);
  }

  private queue(name: keyof Queues): JetStreamQueue {
    const queue =
      this.queues.get(name) ??
      new JetStreamQueue(jetstream(this.connection), this.manager, this.namespace, name);
    this.queues.set(name, queue);
    return queue;
  }
}

const unavailable = (what: string, cause: unknown) =>
  new Problem('unavailable', `${what}: ${cause instanceof Error ? cause.message : 'no answer'}.`, { cause });

function natsIsAway(cause: unknown): never {
  throw unavailable('NATS is not available', cause);
}
