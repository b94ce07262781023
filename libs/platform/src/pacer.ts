import { setTimeout as sleep } from 'node:timers/promises';
import { Injectable } from '@nestjs/common';
import { Volatile } from '@warrant/store';
import PQueue from 'p-queue';
import { TaskRunner } from './task-runner.js';

/** How far ahead the back lane of one process may book turns. */
const BOOKED_AHEAD_MS = 1_000;

/** Spaces the requests of all replicas to one outside source. One tenant's crowd cannot book up its turns. */
@Injectable()
export class Pacer {
  private readonly backLanes = new Map<string, PQueue>();

  constructor(
    private readonly volatile: Volatile,
    private readonly runner: TaskRunner,
  ) {}

  /** When the signal is a task's, the wait does not count against its session's time. */
  async awaitTurn(source: string, gapMs: number, signal: AbortSignal): Promise<void> {
    const take = async () => {
      const waitMs = await this.volatile.bookTurn(source, gapMs);
      if (waitMs >= 1) await sleep(waitMs, undefined, { signal });
    };
    const attempt = this.runner.attemptWith(signal);
    if (!attempt) return take();
    await attempt.queued(
      attempt.lane === 'front' ? take() : this.backLane(source, gapMs).add(take, { signal }),
    );
  }

  private backLane(source: string, gapMs: number): PQueue {
    const lane =
      this.backLanes.get(source) ?? new PQueue({ concurrency: Math.ceil(BOOKED_AHEAD_MS / gapMs) });
    this.backLanes.set(source, lane);
    return lane;
  }
}
