import { jetstream, jetstreamManager, type JetStreamManager } from '@nats-io/jetstream';
import { connect, type Msg, type NatsConnection } from '@nats-io/transport-node';
import { Problem, type Notices, type ProblemDocument, type Queues } from '@warrant/contracts';
import { Bus, type Consumer, type MessageTo, type ReplyFrom, type Subject } from './bus.js';
import { JetStreamQueue } from './jetstream-queue.js';

const REQUEST_TIMEOUT_MS = 15_000;

/** These wait on outside sources or on large deletions. */
const PATIENT_TIMEOUT_MS = 180_000;
const PATIENT: Subject[] = ['tools.call', 'tools.check_retractions', 'documents.delete', 'memory.search'];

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
      timeout: 5_000,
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
    const timeout = PATIENT.includes(subject) ? PATIENT_TIMEOUT_MS : REQUEST_TIMEOUT_MS;
    const response = await this.connection
      .request(`${this.namespace}.${subject}`, JSON.stringify(message), { timeout })
      .catch((error: unknown) => {
        throw unavailable(`No service answers ${subject}`, error);
      });
    const envelope = response.json<Envelope<ReplyFrom<S>>>();
    if ('problem' in envelope) throw Problem.fromDocument(envelope.problem);
    return envelope.reply;
  }

  serve<S extends Subject>(subject: S, handle: (message: MessageTo<S>) => Promise<ReplyFrom<S>>): void {
    const respond = async (request: Msg) => {
      try {
        request.respond(JSON.stringify({ reply: await handle(request.json()) }));
      } catch (error) {
        if (!this.connection.isClosed())
          request.respond(JSON.stringify({ problem: Problem.masking(error).toDocument() }));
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
