import { Injectable } from '@nestjs/common';
import { Bus } from '@warrant/bus';
import type { SessionAddress, SessionEvent } from '@warrant/contracts';
import { Config } from '@warrant/platform';
import { Database, readEvents } from '@warrant/store';

/** The most that is read, or kept for a slow viewer, at a time. */
const PAGE = 500;

/** Follows a session's log. Notices only make it quick: the log alone decides what a viewer gets. */
@Injectable()
export class EventFeed {
  constructor(
    private readonly database: Database,
    private readonly bus: Bus,
    private readonly config: Config,
  ) {}

  /** Yields each event after `cursor` once, in order, and an empty batch when it is time for a keep-alive. */
  async *follow({ tenant_id, session_id }: SessionAddress, cursor: number, signal: AbortSignal) {
    let heard: SessionEvent[] = [];
    let reread = true;
    let wake: (idle: boolean) => void = () => undefined;
    const stopListening = this.bus.listen('events', session_id, (events) => {
      if (heard.length < PAGE) heard = heard.concat(events);
      else reread = true;
      wake(false);
    });
    const keepAlive = setInterval(() => wake(true), this.config.values.WARRANT_KEEP_ALIVE_MS);
    signal.addEventListener('abort', () => wake(false));

    try {
      while (!signal.aborted) {
        let events = heard.filter(({ seq }) => seq > cursor);
        heard = [];
        if (reread || events.some(({ seq }, index) => seq !== cursor + index + 1)) {
          reread = false;
          events = await this.read(tenant_id, session_id, cursor);
          reread ||= events.length === PAGE;
        }

        const last = events.at(-1);
        if (last) {
          yield events;
          if (last.type === 'session_complete') return;
          cursor = last.seq;
        } else if (heard.length === 0 && (await new Promise<boolean>((resolve) => (wake = resolve)))) {
          yield [];
          reread = true;
        }
      }
    } finally {
      clearInterval(keepAlive);
      stopListening();
    }
  }

  private async read(tenant_id: string, session_id: string, after: number): Promise<SessionEvent[]> {
    const [events] = await this.database.batch(tenant_id, (sql) => [
      readEvents(sql, session_id, { after, limit: PAGE }),
    ]);
    return events;
  }
}
