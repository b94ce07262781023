/** A step's working time. It stands still while the step waits in a queue, or for a server that is away. */
export class StepClock {
  private workedMs = 0;
  private since = 0;
  private waits = 0;
  private timer?: NodeJS.Timeout;
  private stopped = false;

  constructor(
    private readonly limitMs: number,
    private readonly onLimit: () => void,
  ) {
    this.run();
  }

  async standingStill<Result>(wait: Promise<Result>): Promise<Result> {
    if (this.waits++ === 0) this.halt();
    try {
      return await wait;
    } finally {
      if (--this.waits === 0 && !this.stopped) this.run();
    }
  }

  /** Returns the milliseconds worked. */
  stop(): number {
    if (this.waits === 0) this.halt();
    this.stopped = true;
    return Math.round(this.workedMs);
  }

  private run(): void {
    this.since = performance.now();
    // Not unref'd: Node keeps a record of each such timer until it would have fired, even when it is cleared.
    this.timer = setTimeout(this.onLimit, Math.max(0, this.limitMs - this.workedMs));
  }

  private halt(): void {
    clearTimeout(this.timer);
    this.workedMs += performance.now() - this.since;
  }
}
