import {
  context,
  propagation,
  ROOT_CONTEXT,
  SpanKind,
  SpanStatusCode,
  trace,
  type Span,
  type SpanOptions,
} from '@opentelemetry/api';
import { Problem } from '@warrant/contracts';
import type { FastifyInstance, FastifyRequest } from 'fastify';
import type { Config } from './config.js';

const tracer = trace.getTracer('warrant');

/** With no endpoint the SDK is not even loaded. Returns the function that sends the last spans. */
export async function startTracing({ values }: Config, services: string[]): Promise<() => Promise<void>> {
  if (!values.OTEL_EXPORTER_OTLP_ENDPOINT && !values.OTEL_EXPORTER_OTLP_TRACES_ENDPOINT)
    return () => Promise.resolve();
  const { exportSpans } = await import('./span-export.js');
  return exportSpans(services.length === 1 ? `warrant-${services.join()}` : 'warrant');
}

/** A span holds ids and counts. Of an error it holds the code, since a message can quote content. */
export function traced<Result>(
  name: string,
  options: SpanOptions,
  act: (span: Span) => Promise<Result>,
): Promise<Result> {
  return tracer.startActiveSpan(name, options, async (span) => {
    try {
      return await act(span);
    } catch (error) {
      span.setStatus({ code: SpanStatusCode.ERROR }).setAttribute('error.type', Problem.masking(error).code);
      throw error;
    } finally {
      span.end();
    }
  });
}

/** A request to the API starts a trace, or continues the one in its `traceparent`. */
export function traceRequests(server: FastifyInstance): void {
  const spans = new WeakMap<FastifyRequest, Span>();
  server.addHook('onRequest', (request, { raw: response }, next) => {
    const { method, headers } = request;
    const route = request.routeOptions.url;
    if (!route || /^\/(health\/|metrics)/.test(route)) return next();
    const span = tracer.startSpan(
      `${method} ${route}`,
      { kind: SpanKind.SERVER, attributes: { 'http.request.method': method, 'http.route': route } },
      propagation.extract(ROOT_CONTEXT, headers),
    );
    spans.set(request, span);
    response.once('close', () => {
      if (response.statusCode >= 500) span.setStatus({ code: SpanStatusCode.ERROR });
      span.setAttribute('http.response.status_code', response.statusCode).end();
    });
    next();
  });
  // Made active only now, because reading the body leaves the asynchronous context behind.
  server.addHook('preHandler', (request, _reply, next) => {
    const span = spans.get(request);
    context.with(span ? trace.setSpan(ROOT_CONTEXT, span) : ROOT_CONTEXT, next);
  });
}
