import type { Connection } from '@warrant/client';
import type { LiveText, SessionEvent } from '@warrant/contracts';
import { EventSourceParserStream } from 'eventsource-parser/stream';

/** Starts a session and follows it on the same request, so no live text is missed. Leaving the loop closes it. */
export async function* postForEvents<Event = SessionEvent | LiveText>(
  { url, key = '' }: Connection,
  path: string,
  request: object,
): AsyncGenerator<Event> {
  const response = await fetch(url + path, {
    method: 'POST',
    headers: {
      authorization: `Bearer ${key}`,
      'content-type': 'application/json',
      accept: 'text/event-stream',
    },
    body: JSON.stringify(request),
  });
  if (!response.ok || !response.body) throw new Error(`${path} answered ${await response.text()}`);
  const frames = response.body
    .pipeThrough(new TextDecoderStream())
    .pipeThrough(new EventSourceParserStream());
  for await (const { data } of frames) yield JSON.parse(data) as Event;
}
