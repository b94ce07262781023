import type { Bus } from './bus.js';
import { InProcessBus } from './in-process-bus.js';

export { atMost } from './at-most.js';
export {
  Bus,
  priorityOf,
  type Delivery,
  type Lane,
  type Sending,
  type MessageTo,
  type ReplyFrom,
  type Subject,
} from './bus.js';

/** With no URL, the bus lives in this process. */
export async function openBus(url: string | undefined, namespace: string): Promise<Bus> {
  if (!url) return new InProcessBus();
  const { NatsBus } = await import('./nats-bus.js');
  return NatsBus.connect(url, namespace);
}
