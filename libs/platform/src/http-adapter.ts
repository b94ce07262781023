import { once } from 'node:events';
import type { Server } from 'node:http';
import { FastifyAdapter } from '@nestjs/platform-fastify';
import { atMost } from '@warrant/bus';
import { LIMITS, Problem } from '@warrant/contracts';
import type { FastifyError, FastifyReply } from 'fastify';
import type { Log } from './log.js';
import { traceRequests } from './tracing.js';

const LAST_REQUESTS_MS = 5_000;

export function httpAdapter(log: Log): FastifyAdapter {
  const adapter = new FastifyAdapter({
    bodyLimit: LIMITS.jsonBytes,
    forceCloseConnections: true,
    frameworkErrors: refusePath,
  });
  adapter.getInstance().addHook('onRoute', ({ method, url }) => {
    log.debug('Route', { method: String(method), route: url });
  });
  traceRequests(adapter.getInstance());
  return adapter;
}

/** Takes no new connection, and lets the requests in hand be answered. */
export async function closePort(server: Server): Promise<void> {
  // A connection that is kept alive would otherwise stay open after its last answer.
  const closing = setInterval(() => server.closeIdleConnections(), 25);
  await atMost(LAST_REQUESTS_MS, once(server.close(), 'close'));
  clearInterval(closing);
}

/** The router turns these away before any of Nest's filters could. */
function refusePath({ code }: FastifyError, _request: unknown, reply: FastifyReply): void {
  const problem =
    code === 'FST_ERR_BAD_URL'
      ? new Problem('malformed_request', 'The path is not valid percent-encoded UTF-8.')
      : new Problem('not_found', 'There is nothing with so long an id.');
  void reply.status(problem.status).type('application/problem+json').send(problem.toDocument());
}
