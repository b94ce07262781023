import { Injectable } from '@nestjs/common';
import { Bus } from '@warrant/bus';
import type { LiveText, SessionAddress, SessionEvent } from '@warrant/contracts';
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

  /** Yields each event after `cursor` once and in order, live text as it comes, and an empty batch when it is time for a keep-alive. */
  async *follow({ tenant_id, session_id }: SessionAddress, cursor: number, signal: AbortSignal) {
    let heard: (SessionEvent | LiveText)[] = [];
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
        const live = heard.filter((one) => one.type === 'token_stream');
        let events = heard.filter((one) => one.type !== 'token_stream').filter(({ seq }) => seq > cursor);
        heard = [];
        if (reread || events.some(({ seq }, index) => seq !== cursor + index + 1)) {
          reread = false;
          events = await this.read(tenant_id, session_id, cursor);
          reread ||= events.length === PAGE;
        }

        const last = events.at(-1);
        if (last || live.length > 0) {
          // Text goes before the events that came with it, since one of those may be the word on that text.
          const settling = events.findIndex(({ type }) => type === 'execution_progress');
          yield settling < 0
            ? [...events, ...live]
            : [...events.slice(0, settling), ...live, ...events.slice(settling)];
          if (last?.type === 'session_complete') return;
          cursor = last?.seq ?? cursor;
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

  private read(tenant_id: string, session_id: string, after: number): Promise<SessionEvent[]> {
    return readEvents(this.database.reader(tenant_id), session_id, { after, limit: PAGE });
  }
}
