import type { Notices, Queues, Requests } from '@warrant/contracts';

export type Subject = keyof Requests;
export type MessageTo<S extends Subject> = Requests[S]['message'];
export type ReplyFrom<S extends Subject> = Requests[S]['reply'];

export interface Delivery {
  /** 1 the first time. It grows when a handler throws or its process dies. */
  count: number;
}

export interface Consumer<Message> {
  concurrency: number;
  /** Resolving acknowledges the message. Throwing has it delivered again, a little later. */
  handle(message: Message, delivery: Delivery): Promise<unknown>;
}

/** How services reach one another. Any method may throw the Problem `unavailable`. */
export abstract class Bus {
  /** One of the processes that serve the subject answers. A Problem that it throws is thrown here. */
  abstract request<S extends Subject>(subject: S, message: MessageTo<S>): Promise<ReplyFrom<S>>;
  abstract serve<S extends Subject>(
    subject: S,
    handle: (message: MessageTo<S>) => Promise<ReplyFrom<S>>,
  ): void;

  /** Resolves once the message is held. A prompt repeat of an id that is still held is dropped. */
  abstract enqueue<Q extends keyof Queues>(queue: Q, id: string, message: Queues[Q]): Promise<void>;
  abstract consume<Q extends keyof Queues>(queue: Q, consumer: Consumer<Queues[Q]>): void;
  /** The ids that are waiting or being worked on. Work that is due and not among them has been lost. */
  abstract held(queue: keyof Queues): Promise<Set<string>>;

  /** Never throws: a notice may be lost. */
  abstract notify<T extends keyof Notices>(topic: T, key: string, notice: Notices[T]): void;
  /** Returns the function that stops listening. */
  abstract listen<T extends keyof Notices>(
    topic: T,
    key: string,
    hear: (notice: Notices[T]) => void,
  ): () => void;

  abstract check(): Promise<void>;
  /** Takes no new work, gives work in hand a moment to finish, and hands the rest back. */
  abstract close(): Promise<void>;
}

export const redeliveryDelayMs = ({ count }: Delivery): number => Math.min(250 * 2 ** (count - 1), 5_000);

export const CLOSING_GRACE_MS = 3_000;
