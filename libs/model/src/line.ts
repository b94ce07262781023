import PQueue from 'p-queue';

const FIRST_PAUSE_MS = 500;
const LONGEST_PAUSE_MS = 30_000;

export interface Waiting {
  /** A higher one goes first. */
  priority?: number;
  /** Is handed each wait in the line, so that the caller can leave it out of its own time. */
  queued?: (wait: Promise<unknown>) => Promise<unknown>;
}

/**
 * The calls to one model. Nothing waits here until the server refuses a call for its rate. Then all
 * pause, half as many go at once, and each call that is accepted makes room for one more.
 */
export class Line {
  private readonly calls = new PQueue();
  private pausesInARow = 0;
  private hasAnswered = false;
  private failingSince?: number;

  get waiting(): number {
    return this.calls.size;
  }

  async run<Result>(call: () => Promise<Result>, signal: AbortSignal, { priority, queued }: Waiting) {
    let start: (value?: unknown) => void = () => undefined;
    const started = new Promise((resolve) => (start = resolve));
    const result = this.calls.add(
      () => {
        start();
        return call();
      },
      { signal, priority },
    );
    await queued?.(Promise.race([started, result]));
    return result;
  }

  accepted(): void {
    this.pausesInARow = 0;
    this.hasAnswered = true;
    this.failingSince = undefined;
    this.calls.concurrency += 1;
  }

  /** When the model began to fail every call. One that has never answered is more likely set up wrongly, and has no such time. */
  failed(): number | undefined {
    if (this.hasAnswered) this.failingSince ??= Date.now();
    return this.failingSince;
  }

  /** The calls that were sent together are refused together, and count as one refusal. */
  refused(retryAfterMs: number | undefined): void {
    if (this.calls.isPaused) return;
    this.calls.pause();
    this.calls.concurrency = Math.ceil(this.calls.pending / 2) || 1;
    const backOffMs = Math.min(FIRST_PAUSE_MS * 2 ** this.pausesInARow++, LONGEST_PAUSE_MS);
    setTimeout(() => this.calls.start(), retryAfterMs ?? backOffMs * (1 - Math.random() / 4)).unref();
  }
}
