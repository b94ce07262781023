// A query blocks its thread, so PGlite has one of its own and speaks the wire protocol over a port.
import { on } from 'node:events';
import { parentPort, workerData, type MessagePort } from 'node:worker_threads';
import { openDurablePglite } from './embedded/durable-pglite.js';

export type ThreadMessage = 'connect' | 'stop' | Uint8Array;

const TERMINATE = 0x58;

const port = parentPort as MessagePort;
const database = await openDurablePglite(workerData as string);
let unread = Buffer.alloc(0);
let greeted = false;

function nextMessage(): Buffer | undefined {
  // Only a connection's first message has no type byte before its length.
  const header = greeted ? 1 : 0;
  if (unread.length < header + 4) return undefined;
  const length = header + unread.readInt32BE(header);
  if (unread.length < length) return undefined;
  const message = unread.subarray(0, length);
  unread = unread.subarray(length);
  return message;
}

for await (const [chunk] of on(port, 'message') as AsyncIterable<[ThreadMessage]>) {
  if (chunk === 'stop') break;
  if (chunk === 'connect') {
    [unread, greeted] = [Buffer.alloc(0), false];
    continue;
  }
  unread = Buffer.concat([unread, chunk]);
  const replies: Uint8Array[] = [];
  for (let message = nextMessage(); message; message = nextMessage()) {
    if (greeted && message[0] === TERMINATE) break;
    greeted = true;
    // Copied, since PGlite reuses its buffer.
    replies.push((await database.execProtocolRaw(message)).slice());
  }
  const reply = new Uint8Array(Buffer.concat(replies));
  if (reply.length > 0) port.postMessage(reply, [reply.buffer]);
}
await database.close();
port.close();
