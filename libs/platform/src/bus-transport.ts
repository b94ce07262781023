import { applyDecorators, Catch, UseFilters, type RpcExceptionFilter } from '@nestjs/common';
import {
  EventPattern,
  MessagePattern,
  Server,
  type CustomTransportStrategy,
  type MessageHandler,
} from '@nestjs/microservices';
import { SpanKind } from '@opentelemetry/api';
import type { Bus, Delivery, ReplyFrom, Subject } from '@warrant/bus';
import type { Queues } from '@warrant/contracts';
import { isObservable, lastValueFrom, throwError } from 'rxjs';
import type { Config } from './config.js';
import type { Log } from './log.js';
import type { Metrics } from './metrics.js';
import { traced } from './tracing.js';

/** Nest would swap every error for a blank one; the transport needs the real one. */
@Catch()
class Rethrow implements RpcExceptionFilter {
  catch(error: unknown) {
    return throwError(() => error);
  }
}

interface Ids {
  tenant_id?: string;
  session_id?: string;
  step_id?: string;
}

type Concurrency = (config: Config) => number;

/** The method answers requests on a subject. */
export const Serves = (subject: Subject): MethodDecorator =>
  applyDecorators(MessagePattern(subject), UseFilters(Rethrow));

/** The method takes `(message, delivery)` from a queue. The message is acknowledged when it resolves. */
export const Consumes = (queue: keyof Queues, concurrency: Concurrency): MethodDecorator =>
  applyDecorators(EventPattern<keyof Queues>(queue, { concurrency }), UseFilters(Rethrow));

/** Binds Nest's message handlers to the bus, so that a service reads the same on NATS and in process. */
export class BusTransport extends Server implements CustomTransportStrategy {
  constructor(
    private readonly bus: Bus,
    private readonly config: Config,
    private readonly log: Log,
    private readonly metrics: Metrics,
  ) {
    super();
  }

  listen(listening: () => void): void {
    for (const [subject, handler] of this.messageHandlers) {
      const handle = (message: Ids, delivery?: Delivery) => this.handle(subject, handler, message, delivery);
      if (!handler.isEventHandler) {
        this.bus.serve(subject as Subject, handle);
        continue;
      }
      const { concurrency } = handler.extras as { concurrency: Concurrency };
      this.bus.consume(subject as keyof Queues, {
        concurrency: concurrency(this.config),
        handle,
      });
    }
    listening();
  }

  close(): Promise<void> {
    return this.bus.close();
  }

  on(): never {
    throw new Error('The bus has no transport events');
  }

  unwrap(): never {
    throw new Error('Inject the Bus instead');
  }

  private async handle(subject: string, handler: MessageHandler, message: Ids, delivery?: Delivery) {
    const { tenant_id, session_id, step_id } = message;
    const { queueSeconds, messageSeconds } = this.metrics;
    if (delivery?.count === 1)
      queueSeconds.observe({ queue: subject, lane: delivery.lane }, delivery.ageMs / 1000);
    const stopClock = messageSeconds.startTimer({ subject });
    const kind = delivery ? SpanKind.CONSUMER : SpanKind.SERVER;
    return traced(subject, { kind, attributes: { tenant_id, session_id, step_id } }, async () => {
      try {
        // A handler that threw resolves to an Observable of its error.
        const result: unknown = await handler(message, delivery);
        const reply = isObservable(result)
          ? await lastValueFrom(result, { defaultValue: undefined })
          : result;
        stopClock({ outcome: 'ok' });
        return reply as ReplyFrom<Subject>;
      } catch (error) {
        stopClock({ outcome: 'error' });
        this.log.failure(`${subject} failed`, error, { tenant_id, session_id });
        throw error;
      }
    });
  }
}
