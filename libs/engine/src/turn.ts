import type { EventBody, SessionEvent } from '@warrant/contracts';
import { evolve } from './evolve.js';
import type { SessionState } from './state.js';

/** The events that one input gives rise to. Each is folded in at once, so later rules see it. */
export class Turn {
  readonly events: SessionEvent[] = [];

  constructor(
    public state: SessionState,
    readonly at: string,
    readonly alwaysReview = false,
  ) {}

  emit(...bodies: EventBody[]): void {
    for (const body of bodies) {
      const event = { ...body, session_id: this.state.session_id, seq: this.state.seq + 1, at: this.at };
      this.state = evolve(this.state, event);
      this.events.push(event);
    }
  }
}
