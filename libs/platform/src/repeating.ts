import { Injectable, type BeforeApplicationShutdown } from '@nestjs/common';
import { Log } from './log.js';

/** Background rounds that never overlap, outlive their own failures, and end with the process's services. */
@Injectable()
export class Repeating implements BeforeApplicationShutdown {
  private stopped = false;

  constructor(private readonly log: Log) {}

  every(what: string, pauseMs: number, round: () => Promise<unknown>, firstAfterMs = 0): void {
    const run = async () => {
      if (this.stopped) return;
      await round().catch((error: unknown) => {
        if (!this.stopped) this.log.failure(`${what} failed`, error);
      });
      setTimeout(() => void run(), pauseMs).unref();
    };
    setTimeout(() => void run(), firstAfterMs).unref();
  }

  beforeApplicationShutdown(): void {
    this.stopped = true;
  }
}
