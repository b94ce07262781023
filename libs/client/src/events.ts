import { isProblem, Problem, type LiveText, type StreamedEvent } from '@warrant/contracts';
import { EventSourceParserStream } from 'eventsource-parser/stream';
import { route } from './paths.js';
import { PATIENCE_MS, pause, reconnectDelay, waitOutRateLimit, type Transport } from './transport.js';

export interface FollowOptions {
  /** The last event already seen. */
  after?: number;
  signal?: AbortSignal;
  /** How long to go on trying to reconnect, if not as long as the connection says. */
  patienceMs?: number;
  /** A connection that is silent this long, without even a keep-alive, is taken for dead. A minute by default. */
  silenceMs?: number;
  /** Hears text as a model writes it. What is missed while reconnecting is not sent again. */
  onText?: (text: LiveText) => void;
  onConnection?: (connected: boolean) => void;
}

export async function* followEvents(
  transport: Transport,
  session_id: string,
  {
    after = 0,
    signal,
    patienceMs = transport.connection.patienceMs ?? PATIENCE_MS,
    silenceMs = 60_000,
    onText,
    onConnection,
  }: FollowOptions,
): AsyncGenerator<StreamedEvent> {
  for (let lostAt = Date.now(); ;) {
    try {
      const response = await openStream(transport, session_id, { after, signal, silenceMs });
      onConnection?.(true);
      for await (const event of readEvents(response, silenceMs)) {
        signal?.throwIfAborted();
        if (event.type === 'token_stream') {
          onText?.(event);
          continue;
        }
        after = event.seq;
        yield event;
        if (event.type === 'session_complete') return;
      }
      if (response.headers.has('x-session-ended')) return;
      lostAt = Date.now();
    } catch (error) {
      if (!isProblem(error, 'unavailable') || Date.now() - lostAt >= patienceMs)
        await waitOutRateLimit(error);
    }
    signal?.throwIfAborted();
    onConnection?.(false);
    await pause(reconnectDelay(Date.now() - lostAt));
  }
}

/** A server may accept the connection and then say nothing, not even its headers. */
async function openStream(
  transport: Transport,
  session_id: string,
  { after, signal, silenceMs }: FollowOptions,
): Promise<Response> {
  const silent = new AbortController();
  const problem = new Problem('unavailable', `Warrant at ${transport.connection.url} does not answer.`);
  const timer = setTimeout(() => silent.abort(problem), silenceMs);
  try {
    return await transport.send('GET', route`sessions/${session_id}/stream`, undefined, {
      headers: { 'last-event-id': String(after) },
      signal: AbortSignal.any(signal ? [signal, silent.signal] : [silent.signal]),
    });
  } finally {
    clearTimeout(timer);
  }
}

/** Ends when the connection does, however that happens. */
export async function* readEvents(
  { body }: Response,
  silenceMs = 60_000,
): AsyncGenerator<StreamedEvent | LiveText> {
  if (!body) return;
  let silence: ReturnType<typeof setTimeout> | undefined;
  const onComment = () => {
    if (silence) awaitSign();
  };
  // Safari cannot iterate a stream, so it is read by hand.
  const reader = body
    .pipeThrough(new TextDecoderStream())
    .pipeThrough(new EventSourceParserStream({ onComment }))
    .getReader();
  const hangUp = () => void reader.cancel().catch(() => undefined);
  const awaitSign = () => {
    clearTimeout(silence);
    silence = setTimeout(hangUp, silenceMs);
  };
  try {
    for (;;) {
      awaitSign();
      const next = await reader.read().catch(() => undefined);
      // Time that the caller takes over an event is not the server's silence.
      clearTimeout(silence);
      silence = undefined;
      if (!next || next.done) return;
      yield JSON.parse(next.value.data) as StreamedEvent | LiveText;
    }
  } finally {
    hangUp();
  }
}
