import type { Notices, Queues, Requests, ServiceHealth, ServiceName } from '@warrant/contracts';

type Calls = Requests & Record<`health.${ServiceName}`, { message: object; reply: ServiceHealth }>;

export type Subject = keyof Calls;
export type MessageTo<S extends Subject> = Calls[S]['message'];
export type ReplyFrom<S extends Subject> = Calls[S]['reply'];

/** Each queue is two lines. However long the back one is, the front one gets at least every other turn. */
export const LANES = ['front', 'back'] as const;
export type Lane = (typeof LANES)[number];

export interface Sending {
  lane?: Lane;
  /** The bus lost it once, perhaps with the process that had it in hand. It arrives as a second delivery. */
  again?: boolean;
}

export interface Delivery {
  /** 1 the first time. It grows when a handler throws, or its process stops or dies. */
  count: number;
  lane: Lane;
  /** Since it was sent. */
  ageMs: number;
}

export interface Consumer<Message> {
  concurrency: number;
  /** Resolving acknowledges the message. Throwing has it delivered again, a little later. */
  handle(message: Message, delivery: Delivery): Promise<unknown>;
}

export interface Depth {
  waiting: number;
  inHand: number;
}

/** How services reach one another. Any method may throw the Problem `unavailable`, or `too_large` for a message. */
export abstract class Bus {
  /** One of the processes that serve the subject answers. A Problem that it throws is thrown here. */
  abstract request<S extends Subject>(subject: S, message: MessageTo<S>): Promise<ReplyFrom<S>>;
  abstract serve<S extends Subject>(
    subject: S,
    handle: (message: MessageTo<S>) => Promise<ReplyFrom<S>>,
  ): void;

  /** Resolves once the message is held. A prompt repeat of an id is dropped while it is held, and may be afterwards. */
  abstract enqueue<Q extends keyof Queues>(
    queue: Q,
    id: string,
    message: Queues[Q],
    sending?: Sending,
  ): Promise<void>;
  abstract consume<Q extends keyof Queues>(queue: Q, consumer: Consumer<Queues[Q]>): void;
  /** The ids that are waiting or being worked on. Work that is due and not among them has been lost. */
  abstract held(queue: keyof Queues): Promise<Set<string>>;
  abstract depth(queue: keyof Queues): Promise<Depth>;

  /** Never throws: a notice may be lost. */
  abstract notify<T extends keyof Notices>(topic: T, key: string, notice: Notices[T]): void;
  /** Returns the function that stops listening. */
  abstract listen<T extends keyof Notices>(
    topic: T,
    key: string,
    hear: (notice: Notices[T]) => void,
  ): () => void;
  /** How many are listening for notices in this process. */
  abstract get listeners(): number;

  abstract check(): Promise<void>;
  /** Takes no more from the queues, gives work in hand this long to finish, and hands the rest back. */
  abstract drain(graceMs: number): Promise<void>;
  /** Hands back at once what has not been drained, and gives the requests in hand a moment to be answered. */
  abstract close(): Promise<void>;
}

export const redeliveryDelayMs = (count: number): number => Math.min(250 * 2 ** (count - 1), 5_000);

export const priorityOf = (lane: Lane): number => (lane === 'front' ? 1 : 0);
