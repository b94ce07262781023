import type { Bus } from './bus.js';
import { InProcessBus } from './in-process-bus.js';

export { Bus, type Delivery, type MessageTo, type ReplyFrom, type Subject } from './bus.js';

/** With no URL, the bus lives in this process. */
export async function openBus(url: string | undefined, namespace: string): Promise<Bus> {
  if (!url) return new InProcessBus();
  const { NatsBus } = await import('./nats-bus.js');
  return NatsBus.connect(url, namespace);
}
