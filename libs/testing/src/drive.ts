import type { Client } from '@warrant/client';
import {
  isProblem,
  type Decide,
  type DocumentView,
  type EventOf,
  type SessionEvent,
  type StartSession,
} from '@warrant/contracts';
import { eventually } from './processes.js';

/** Undefined leaves the request open. */
export type Decider = (request: EventOf<'hitl_request'>) => Decide | undefined | Promise<Decide | undefined>;

export interface Run {
  session_id: string;
  events: SessionEvent[];
  ending: EventOf<'session_complete'>;
}

/** Follows a session to its end, approving everything unless told otherwise. It rides out restarts. */
export async function follow(
  client: Client,
  session_id: string,
  decider: Decider = () => ({ approved: true }),
): Promise<Run> {
  const events: SessionEvent[] = [];
  for await (const event of client.events(session_id)) {
    events.push(event);
    const decision = event.type === 'hitl_request' && (await decider(event));
    if (decision)
      await eventually('a decision to be taken', () =>
        client.decide(event.checkpoint_id, decision).then(() => true, isTaken),
      );
  }
  return { session_id, events, ending: events.at(-1) as EventOf<'session_complete'> };
}

/** A conflict means that an earlier try was committed, and only its reply was lost. */
function isTaken(error: unknown): boolean {
  if (isProblem(error, 'conflict', 'unavailable')) return error.code === 'conflict';
  throw error;
}

export async function runMission(client: Client, request: StartSession, decider?: Decider): Promise<Run> {
  return follow(client, (await client.start(request)).session_id, decider);
}

export async function addDocument(
  client: Client,
  name: string,
  content: string | Uint8Array,
): Promise<DocumentView> {
  return client.whenRead((await client.upload(name, content)).document_id);
}
