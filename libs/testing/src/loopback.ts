import { once } from 'node:events';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { text } from 'node:stream/consumers';

export interface Loopback {
  url: string;
  close(): Promise<void>;
}

export async function serveLoopback(
  handle: (request: IncomingMessage, body: string, response: ServerResponse) => unknown,
): Promise<Loopback> {
  const server = createServer({ keepAliveTimeout: 60_000 }, (request, response) => {
    text(request)
      .then((body) => handle(request, body, response))
      .catch((error: unknown) => response.destroy(error as Error));
  });
  await once(server.listen({ port: 0, host: '127.0.0.1', backlog: 4_096 }), 'listening');
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    async close() {
      server.close().closeAllConnections();
      await once(server, 'close');
    },
  };
}
