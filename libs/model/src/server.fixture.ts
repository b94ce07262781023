import { once } from 'node:events';
import { createServer } from 'node:http';
import { json } from 'node:stream/consumers';

/** Answers each request with the next handler, and with the last one from then on. */
export async function startServer(...handlers) {
  const requests = [];
  const server = createServer(async (request, response) => {
    const body = await json(request);
    requests.push({ url: request.url, headers: request.headers, body, at: performance.now() });
    handlers[Math.min(requests.length, handlers.length) - 1](response, body);
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  const host = `127.0.0.1:${server.address().port}`;
  const close = () => {
    server.close();
    server.closeAllConnections();
  };
  return { host, url: `http://${host}/v1`, requests, close };
}

export const event = (chunk) => `data: ${JSON.stringify(chunk)}\n\n`;
export const delta = (fields, finish_reason = null) => ({ choices: [{ delta: fields, finish_reason }] });

export const streams =
  (...chunks) =>
  (response) =>
    response
      .writeHead(200, { 'content-type': 'text/event-stream' })
      .end(`${chunks.map(event).join('')}data: [DONE]\n\n`);

export const says = (content, finish = 'stop') =>
  streams(delta({ content }), delta({}, finish), {
    choices: [],
    usage: { prompt_tokens: 10, completion_tokens: 5, total_tokens: 15 },
  });

export const answers =
  (status, body = {}, headers = { 'retry-after-ms': '1' }) =>
  (response) =>
    response.writeHead(status, { 'content-type': 'application/json', ...headers }).end(JSON.stringify(body));
