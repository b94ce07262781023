import {
  Problem,
  type EventOf,
  type Phase,
  type SessionStatus,
  type StreamedEvent,
} from '@warrant/contracts';
import type { Client } from './client.js';

/** All that a session's stream has said so far. */
export interface SessionState {
  events: StreamedEvent[];
  /** `idle` until the first event has come. */
  status: SessionStatus | 'idle';
  /** The phase that a step last entered. */
  phase: Phase | undefined;
  /** The requests that wait for a person, oldest first. */
  approvals: EventOf<'hitl_request'>[];
  /** By step: what a model has written, replaced once it is kept and gone if it is retracted. */
  texts: Record<string, string>;
  connection: 'closed' | 'open' | 'reconnecting';
  /** Why the stream was given up. */
  error: Problem | undefined;
}

/** Listeners hear of a burst of events once. */
const BATCH_MS = 40;

/** A store in the shape that React and its like subscribe to. */
export class LiveSession {
  private state: SessionState = {
    events: [],
    status: 'idle',
    phase: undefined,
    approvals: [],
    texts: {},
    connection: 'closed',
    error: undefined,
  };
  private published = { ...this.state, events: [...this.state.events] };
  private timer?: ReturnType<typeof setTimeout>;
  private readonly listeners = new Set<() => void>();

  constructor(
    private readonly client: Client,
    private readonly session_id: string | undefined,
  ) {}

  readonly snapshot = (): SessionState => this.published;

  readonly subscribe = (listener: () => void): (() => void) => {
    this.listeners.add(listener);
    return () => this.listeners.delete(listener);
  };

  /** Goes on from the last event that it has, until the session ends or `signal` aborts. */
  async follow(signal: AbortSignal): Promise<void> {
    if (this.session_id === undefined) return;
    const events = this.client.events(this.session_id, {
      signal,
      after: this.state.events.at(-1)?.seq,
      patienceMs: Infinity,
      onConnection: (connected) => this.change({ connection: connected ? 'open' : 'reconnecting' }),
      onText: ({ step_id, text }) => {
        const { texts } = this.state;
        this.change({ texts: { ...texts, [step_id]: (texts[step_id] ?? '') + text } });
      },
    });
    signal.addEventListener('abort', () => this.change({ connection: 'closed' }));
    try {
      for await (const event of events) {
        this.state.events.push(event);
        this.change(changeFrom(event, this.state));
      }
      this.change({ connection: 'closed' });
    } catch (error) {
      if (!signal.aborted) this.change({ connection: 'closed', error: Problem.masking(error) });
    }
  }

  private change(changes: Partial<SessionState>): void {
    Object.assign(this.state, changes);
    this.timer ??= setTimeout(() => {
      const { events } = this.state;
      const same = events.length === this.published.events.length;
      this.published = { ...this.state, events: same ? this.published.events : [...events] };
      this.timer = undefined;
      for (const listener of this.listeners) listener();
    }, BATCH_MS);
  }
}

function changeFrom(event: StreamedEvent, { status, approvals, texts }: SessionState): Partial<SessionState> {
  const waitingFor = (open: SessionState['approvals'], paused = status === 'paused') =>
    ({
      approvals: open,
      status: paused ? 'paused' : open.length > 0 ? 'awaiting_approval' : 'running',
    }) as const;

  switch (event.type) {
    case 'session_started':
    case 'session_admitted':
    case 'session_resumed':
      return waitingFor(approvals, false);
    case 'session_queued':
      return { status: 'queued' };
    case 'session_paused':
      return { status: 'paused' };
    case 'session_complete':
      return { status: event.status, approvals: [], phase: undefined };
    case 'hitl_request':
      return waitingFor([...approvals, event]);
    case 'hitl_approved':
    case 'hitl_rejected':
    case 'hitl_edited':
    case 'hitl_withdrawn':
    case 'hitl_timeout':
      return waitingFor(approvals.filter(({ checkpoint_id }) => checkpoint_id !== event.checkpoint_id));
    case 'reasoning_step':
      return { phase: event.phase };
    case 'text_kept':
      return { texts: { ...texts, [event.step_id]: event.text } };
    case 'text_retracted':
      return { texts: Object.fromEntries(Object.entries(texts).filter(([id]) => id !== event.step_id)) };
    default:
      return {};
  }
}
