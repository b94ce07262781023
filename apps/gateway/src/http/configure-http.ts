import cors from '@fastify/cors';
import multipart from '@fastify/multipart';
import { LIMITS, Problem } from '@warrant/contracts';
import type { Metrics } from '@warrant/platform';
import type { FastifyInstance, FastifyRequest } from 'fastify';

export const SAFE_HEADERS = { 'x-content-type-options': 'nosniff', 'cache-control': 'no-store' };

/** Fatal, so that text in another encoding is refused rather than rewritten. */
const utf8 = new TextDecoder('utf-8', { fatal: true });

export function configureHttp(server: FastifyInstance, metrics: Metrics, corsOrigins: string[]): void {
  server.removeAllContentTypeParsers();
  server.addContentTypeParser(
    'application/json',
    { parseAs: 'buffer' },
    (_request: FastifyRequest, bytes: Buffer) => Promise.resolve(bytes).then(parseJson),
  );
  void server.register(multipart, { limits: { fileSize: LIMITS.uploadBytes, parts: 20 } });
  // Never with credentials: a page elsewhere must bring a key or a token, and cannot borrow the cookie.
  if (corsOrigins.length > 0) {
    void server.register(cors, {
      origin: corsOrigins,
      methods: ['GET', 'POST', 'PUT', 'PATCH', 'DELETE'],
      exposedHeaders: ['content-disposition', 'retry-after', 'x-session-ended'],
    });
  }

  server.addHook('onRequest', (_request, reply, next) => {
    void reply.headers(SAFE_HEADERS);
    next();
  });
  // A stream takes its response over, and would lose the headers that hooks have set on the reply.
  server.addHook('preHandler', (_request, reply, next) => {
    for (const [name, value] of Object.entries(reply.getHeaders()))
      if (value) reply.raw.setHeader(name, value);
    next();
  });
  server.addHook('onResponse', ({ method, routeOptions }, { statusCode, elapsedTime }, next) => {
    metrics.httpSeconds.observe(
      { method, route: routeOptions.url ?? 'unknown', status: statusCode },
      elapsedTime / 1000,
    );
    next();
  });
}

function parseJson(bytes: Buffer): unknown {
  if (bytes.length === 0) return undefined;
  let body: unknown;
  try {
    body = JSON.parse(utf8.decode(bytes));
  } catch (error) {
    throw new Problem('malformed_request', `The body is not valid JSON: ${(error as Error).message}`);
  }
  if (isDeeperThan(body, LIMITS.jsonDepth)) {
    throw new Problem('invalid_input', `A JSON body may be at most ${LIMITS.jsonDepth} levels deep.`);
  }
  return body;
}

const isDeeperThan = (value: unknown, levels: number): boolean =>
  typeof value === 'object' &&
  value !== null &&
  (levels === 0 || Object.values(value).some((member) => isDeeperThan(member, levels - 1)));
