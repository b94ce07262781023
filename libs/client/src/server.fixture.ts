import { once } from 'node:events';
import { createServer } from 'node:http';
import { Client } from './client.js';

/** A client of a server that answers with `server.handle`. */
export function useServer() {
  const server = { requests: [] };
  const http = createServer((request, response) => {
    server.requests.push(request);
    server.handle(request, response);
  });
  beforeAll(async () => {
    await once(http.listen(0, '127.0.0.1'), 'listening');
    server.client = new Client({ url: `http://127.0.0.1:${http.address().port}`, key: 'key' });
  });
  afterEach(() => {
    server.requests.length = 0;
  });
  afterAll(() => http.close().closeAllConnections());
  return server;
}

export const frames = (events) => events.map((event) => `data: ${JSON.stringify(event)}\n\n`).join('');

export const refuse = (response, status, code, facts) =>
  response
    .writeHead(status, { 'content-type': 'application/problem+json' })
    .end(JSON.stringify({ status, code, detail: `It is ${code}.`, ...facts }));
