import { isIPv6 } from 'node:net';
import { createMcpHandler } from '@modelcontextprotocol/server';
import { Client } from '@warrant/client';
import { isProblem, Problem } from '@warrant/contracts';
import type { FastifyReply } from 'fastify';
import { mcpServer, type Reach } from './server.js';

/** Answers one request with a server of its own, so that any replica can take any request. */
export async function serveHttp(
  reply: FastifyReply,
  key: string,
  reach: Omit<Reach, 'use'>,
): Promise<Response> {
  const { socket, raw, body } = reply.request;
  // Tools come back in by the port that this request did, and so meet the same guard, limits and audit as any caller.
  const { localAddress = '', localPort = 0 } = socket;
  const url = `http://${isIPv6(localAddress) ? `[${localAddress}]` : localAddress}:${localPort}`;
  const use: Reach['use'] = (act) => act(new Client({ url, key })).catch(withoutAddress);

  const gone = new AbortController();
  reply.raw.once('close', () => gone.abort());
  const headers = Object.entries(raw.headers).map(([name, value]): [string, string] => [name, String(value)]);
  const handler = createMcpHandler(() => mcpServer({ ...reach, use }), { maxSubscriptions: 0, logger: {} });
  return handler.fetch(new Request(`${url}/mcp`, { method: 'POST', headers, signal: gone.signal }), {
    parsedBody: body,
  });
}

function withoutAddress(error: unknown): never {
  const isUnreached = isProblem(error, 'unavailable') && error.cause;
  throw isUnreached ? new Problem('unavailable', 'This gateway is stopping. Try again.') : error;
}
