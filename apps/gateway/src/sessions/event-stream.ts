import { once } from 'node:events';
import { Injectable } from '@nestjs/common';
import {
  answerText,
  isFinal,
  Problem,
  type Brief,
  type LiveText,
  type Report,
  type SessionEvent,
} from '@warrant/contracts';
import { Lifecycle, Log, Metrics } from '@warrant/platform';
import { Blobs, Database, readSession } from '@warrant/store';
import type { FastifyReply } from 'fastify';
import { SAFE_HEADERS } from '../http/configure-http.js';
import type { Caller } from '../identity/keys.js';
import { EventFeed } from './event-feed.js';
import { shownPlans } from './shown-plans.js';

const HEADERS = {
  ...SAFE_HEADERS,
  'content-type': 'text/event-stream; charset=utf-8',
  'x-accel-buffering': 'no',
};

const FILLED = new Set(['session_started', 'session_steered', 'plan_generated', 'text_kept']);

/** A session as server-sent events. Each viewer has its own cursor, so a slow one only slows itself. */
@Injectable()
export class EventStream {
  private readonly open = new Set<AbortController>();

  constructor(
    private readonly feed: EventFeed,
    private readonly database: Database,
    private readonly blobs: Blobs,
    private readonly log: Log,
    private readonly metrics: Metrics,
    lifecycle: Lifecycle,
  ) {
    metrics.count('streams_open', 'Event streams that are open', () => this.open.size);
    // Their clients go on at another replica, or at this one's next start.
    lifecycle.closing.addEventListener('abort', () => this.open.forEach((stream) => stream.abort()));
  }

  async send(
    { tenant_id }: Caller,
    session_id: string,
    lastEventId: string | undefined,
    reply: FastifyReply,
  ) {
    const session = await readSession(this.database, tenant_id, session_id);
    const after = Number(lastEventId ?? 0);
    const over = isFinal(session.status) && after >= session.seq;
    if (!Number.isInteger(after) || after < 0 || (after > session.seq && !over)) {
      throw new Problem(
        'invalid_input',
        `Last-Event-ID must be the id of one of this session's events, 1 to ${session.seq}.`,
      );
    }

    const response = reply
      .hijack()
      .raw.writeHead(200, over ? { ...HEADERS, 'x-session-ended': 'true' } : HEADERS);
    if (over || response.destroyed) return void response.end();
    response.flushHeaders();
    const gone = new AbortController();
    response.on('close', () => gone.abort());
    this.open.add(gone);
    const openedAt = Date.now();
    try {
      for await (const events of this.feed.follow(
        { tenant_id, session_id: session.session_id },
        after,
        gone.signal,
      )) {
        let frames = events.length > 0 ? '' : ': keep-alive\n\n';
        for (const event of events) {
          const id = 'seq' in event ? `id: ${event.seq}\n` : '';
          const shown = FILLED.has(event.type) ? await this.filled(tenant_id, event) : event;
          frames += `${id}event: ${event.type}\ndata: ${JSON.stringify(shown)}\n\n`;
        }
        this.timeDelivery(events.at(-1), openedAt);
        if (!response.write(frames)) await once(response, 'drain', { signal: gone.signal });
      }
    } catch (error) {
      // The client comes back with Last-Event-ID, and misses nothing.
      if (!gone.signal.aborted) this.log.failure('A stream broke', error, { tenant_id, session_id });
    } finally {
      this.open.delete(gone);
      response.end();
    }
  }

  /** An event from before the stream was opened is history, and no sign of delay. */
  private timeDelivery(event: SessionEvent | LiveText | undefined, openedAt: number): void {
    const at = event && 'at' in event ? Date.parse(event.at) : 0;
    if (at >= openedAt) this.metrics.eventSeconds.observe(Math.max(0, Date.now() - at) / 1000);
  }

  /** The log holds hashes; a viewer gets the content behind them. */
  private async filled(tenant_id: string, event: SessionEvent | LiveText): Promise<object> {
    const read = <Value>(hash: string) => this.blobs.get<Value>(tenant_id, hash);
    switch (event.type) {
      case 'session_started':
        return { ...event, goal: (await read<Brief>(event.brief)).goal };
      case 'session_steered':
        return { ...event, text: await read<string>(event.message) };
      case 'plan_generated': {
        const { alternatives, recommendation_reason, criteria } = await shownPlans(
          this.database,
          this.blobs,
          { tenant_id, session_id: event.session_id },
          event.plan,
        );
        return { ...event, alternatives, recommendation_reason, criteria };
      }
      case 'text_kept': {
        const kept = await read<string | Report>(event.content);
        if (typeof kept === 'string') return { ...event, text: kept };
        return {
          ...event,
          text: answerText(kept),
          claims: kept.claims,
          sources: kept.sources,
          gaps: kept.gaps,
        };
      }
      default:
        return event;
    }
  }
}
