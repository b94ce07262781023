import type { Prompt } from '@warrant/missions';
import { LRUCache } from 'lru-cache';

type Message = Prompt<unknown>['messages'][number];

const SHORTEST_SHARED = 10_000;

const recent = new LRUCache<string, Message>({
  maxSize: 32 * 1024 * 1024,
  sizeCalculation: ({ content }) => content.length,
  ttl: 30_000,
  ttlAutopurge: true,
});

/** A wave's workers open with the same long message. As one frozen object, it is held, serialised and hashed once. */
export function withSharedMessages<Reply>(prompt: Prompt<Reply>): Prompt<Reply> {
  const share = (message: Message) => {
    if (message.content.length < SHORTEST_SHARED) return message;
    const known = recent.get(message.content);
    const shared = known?.role === message.role ? known : Object.freeze(message);
    recent.set(shared.content, shared);
    return shared;
  };
  return { ...prompt, messages: prompt.messages.map(share) };
}
