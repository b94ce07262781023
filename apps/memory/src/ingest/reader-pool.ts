import { on } from 'node:events';
import { MessageChannel } from 'node:worker_threads';
import { Injectable, type OnApplicationShutdown } from '@nestjs/common';
import { Problem } from '@warrant/contracts';
import { Config } from '@warrant/platform';
import { Piscina } from 'piscina';
import type { IngestJob, IngestResult, IngestSummary, IngestUpdate } from '../ingest-thread.js';

export const READERS = 2;
const YOUNG_MEGABYTES = 24;

/** Reads files off the event loop, under a cap on time and memory. Idle threads end, and give their memory back. */
@Injectable()
export class ReaderPool implements OnApplicationShutdown {
  private readonly pool: Piscina<IngestJob, IngestResult>;

  constructor(private readonly config: Config) {
    this.pool = new Piscina({
      filename: new URL('../../dist/ingest-thread.js', import.meta.url).href,
      minThreads: 0,
      maxThreads: READERS,
      idleTimeout: 5_000,
      execArgv: [],
      atomics: 'disabled',
      // The two share the cap. That also keeps the default under 2 GB, from where V8 lets a heap
      // grow fourfold between collections instead of twofold.
      resourceLimits: {
        maxYoungGenerationSizeMb: YOUNG_MEGABYTES,
        maxOldGenerationSizeMb: config.values.WARRANT_PARSE_MEGABYTES - YOUNG_MEGABYTES,
      },
    });
  }

  /** Updates are handed over one at a time. If `onUpdate` throws, the reading is stopped. */
  async read(
    file: Omit<IngestJob, 'port'>,
    onUpdate: (update: IngestUpdate) => Promise<void>,
  ): Promise<IngestSummary> {
    const { port1: updates, port2: port } = new MessageChannel();
    const stop = new AbortController();
    const timer = setTimeout(() => stop.abort(), this.config.values.WARRANT_PARSE_SECONDS * 1000).unref();
    const reading = this.pool
      .run({ ...file, port }, { transferList: [port], signal: stop.signal })
      .catch((error: unknown) => {
        updates.close();
        return { error };
      })
      .finally(() => clearTimeout(timer));
    try {
      for await (const [update] of on(updates, 'message', { close: ['close'] }))
        await onUpdate(update as IngestUpdate);
    } catch (error) {
      stop.abort();
      updates.close();
      throw error;
    }

    const result = await reading;
    if ('summary' in result) return result.summary;
    throw 'problem' in result
      ? Problem.fromDocument(result.problem)
      : this.explain(result.error, stop.signal);
  }

  async onApplicationShutdown(): Promise<void> {
    await this.pool.destroy();
  }

  private explain(error: unknown, timeLimit: AbortSignal): unknown {
    const { WARRANT_PARSE_SECONDS: seconds, WARRANT_PARSE_MEGABYTES: megabytes } = this.config.values;
    if (timeLimit.aborted) {
      return new Problem(
        'too_large',
        `Reading the file took more than ${seconds} s (WARRANT_PARSE_SECONDS).`,
      );
    }
    if ((error as NodeJS.ErrnoException).code !== 'ERR_WORKER_OUT_OF_MEMORY') return error;
    return new Problem(
      'too_large',
      `Reading the file took more than ${megabytes} MB (WARRANT_PARSE_MEGABYTES).`,
    );
  }
}
