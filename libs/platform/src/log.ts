import { trace } from '@opentelemetry/api';
import { Problem } from '@warrant/contracts';
import { destination, pino, type Logger } from 'pino';

type Ids = Record<string, string | number | undefined>;

function traceOfLine() {
  const span = trace.getActiveSpan();
  return span?.isRecording() ? { trace_id: span.spanContext().traceId } : {};
}

/** JSON lines on standard error. They hold ids, never content. */
export class Log {
  private readonly logger: Logger;

  constructor(level: string) {
    this.logger = pino(
      {
        level,
        timestamp: pino.stdTimeFunctions.isoTime,
        formatters: { level: (label) => ({ level: label }) },
        mixin: traceOfLine,
      },
      destination({ dest: 2, sync: true }),
    );
  }

  debug(message: string, ids: Ids = {}): void {
    this.logger.debug(ids, message);
  }

  info(message: string, ids: Ids = {}): void {
    this.logger.info(ids, message);
  }

  warn(message: string, ids: Ids = {}): void {
    this.logger.warn(ids, message);
  }

  /** A Problem that a caller can mend is theirs to read; only faults of ours and outages are logged. */
  failure(what: string, error: unknown, ids: Ids = {}): void {
    if (!(error instanceof Problem)) {
      // Only the stack: a driver's error also carries the values of its statement.
      this.logger.error({ ...ids, stack: error instanceof Error ? error.stack : String(error) }, what);
    } else if (error.code === 'unavailable') {
      this.logger.warn(
        { ...ids, detail: error.message, cause: (error.cause as Error | undefined)?.message },
        what,
      );
    }
  }
}
