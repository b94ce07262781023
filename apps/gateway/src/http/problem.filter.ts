import { Catch, HttpException, type ArgumentsHost, type ExceptionFilter } from '@nestjs/common';
import { LIMITS, Problem } from '@warrant/contracts';
import { Log } from '@warrant/platform';
import type { FastifyReply, FastifyRequest } from 'fastify';

/** Every failure leaves as a problem document, and nothing of our insides leaves with it. */
@Catch()
export class ProblemFilter implements ExceptionFilter {
  constructor(private readonly log: Log) {}

  catch(error: unknown, host: ArgumentsHost): void {
    const request = host.switchToHttp().getRequest<FastifyRequest>();
    const reply = host.switchToHttp().getResponse<FastifyReply>();
    const known = fromFramework(error);
    this.log.failure('A request failed', known ?? error, { route: request.routeOptions.url });
    if (reply.raw.headersSent) return void reply.raw.destroy();

    const problem = known ?? Problem.masking(error);
    if (problem.code === 'unauthenticated') void reply.header('www-authenticate', 'Bearer');
    if (problem.code === 'unavailable') void reply.header('retry-after', 1);
    if (problem.code === 'rate_limited') void reply.header('retry-after', problem.facts.retry_after_s);
    void reply.status(problem.status).type('application/problem+json').send(problem.toDocument());
  }
}

function fromFramework(error: unknown): Problem | undefined {
  const status =
    error instanceof HttpException ? error.getStatus() : (error as { statusCode?: number }).statusCode;
  if (status === 404) return new Problem('not_found', 'There is no such route.');
  if (status === 413)
    return new Problem('too_large', `A JSON body may be at most ${LIMITS.jsonBytes / 2 ** 20} MB.`);
  if (status === 415)
    return new Problem('unsupported_type', 'Send the body with Content-Type: application/json.');
  return status && status < 500 ? new Problem('malformed_request', (error as Error).message) : undefined;
}
