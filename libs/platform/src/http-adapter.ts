import { FastifyAdapter } from '@nestjs/platform-fastify';
import { LIMITS, Problem } from '@warrant/contracts';
import type { FastifyError, FastifyReply } from 'fastify';
import type { Log } from './log.js';

export function httpAdapter(log: Log): FastifyAdapter {
  const adapter = new FastifyAdapter({
    bodyLimit: LIMITS.jsonBytes,
    forceCloseConnections: true,
    frameworkErrors: refusePath,
  });
  adapter.getInstance().addHook('onRoute', ({ method, url }) => {
    log.debug('Route', { method: String(method), route: url });
  });
  return adapter;
}

/** The router turns these away before any of Nest's filters could. */
function refusePath({ code }: FastifyError, _request: unknown, reply: FastifyReply): void {
  const problem =
    code === 'FST_ERR_BAD_URL'
      ? new Problem('malformed_request', 'The path is not valid percent-encoded UTF-8.')
      : new Problem('not_found', 'There is nothing with so long an id.');
  void reply.status(problem.status).type('application/problem+json').send(problem.toDocument());
}
