import multipart from '@fastify/multipart';
import { LIMITS, Problem } from '@warrant/contracts';
import type { Metrics } from '@warrant/platform';
import type { FastifyInstance, FastifyRequest } from 'fastify';

export const SAFE_HEADERS = { 'x-content-type-options': 'nosniff', 'cache-control': 'no-store' };

/** Fatal, so that text in another encoding is refused rather than rewritten. */
const utf8 = new TextDecoder('utf-8', { fatal: true });

export function configureHttp(server: FastifyInstance, metrics: Metrics): void {
  server.removeAllContentTypeParsers();
  server.addContentTypeParser(
    'application/json',
    { parseAs: 'buffer' },
    (_request: FastifyRequest, bytes: Buffer) => Promise.resolve(bytes).then(parseJson),
  );
  void server.register(multipart, { limits: { fileSize: LIMITS.uploadBytes, parts: 20 } });

  server.addHook('onRequest', (_request, reply, next) => {
    void reply.headers(SAFE_HEADERS);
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
