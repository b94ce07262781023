import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { Duplex } from 'node:stream';
import { Worker } from 'node:worker_threads';
import type pg from 'pg';
import type { ThreadMessage } from '../pglite-thread.js';
import { lockDirectory } from './lock.js';

const filesIn = (directory: string) => join(directory, 'postgres');

export const hasEmbeddedDatabase = (directory: string): boolean => existsSync(filesIn(directory));

/** Starts PGlite, and returns what the ordinary driver needs in order to reach it over one connection. */
export function startEmbedded(directory: string): { connection: pg.PoolConfig; stop: () => Promise<void> } {
  const unlock = lockDirectory(directory);
  const thread = new Worker(new URL('../../dist/pglite-thread.js', import.meta.url), {
    workerData: filesIn(directory),
    execArgv: [],
  });
  const exited = new Promise((resolve) => thread.once('exit', resolve));
  let socket: ThreadSocket | undefined;
  let failure: Error | undefined;
  thread.on('message', (reply: Uint8Array) => socket?.push(Buffer.from(reply.buffer)));
  thread.on('error', (error) => socket?.destroy((failure = error)) ?? (failure = error));

  return {
    connection: {
      user: 'postgres',
      ssl: false,
      max: 1,
      idleTimeoutMillis: 0,
      connectionTimeoutMillis: 120_000,
      stream: () => (socket = new ThreadSocket((message) => thread.postMessage(message), failure)),
    },
    async stop() {
      thread.postMessage('stop' satisfies ThreadMessage);
      await exited;
      unlock();
    },
  };
}

/** As much of `net.Socket` as the driver uses. */
class ThreadSocket extends Duplex {
  constructor(
    private readonly send: (message: ThreadMessage) => void,
    private readonly failure: Error | undefined,
  ) {
    super({
      read: () => undefined,
      writev(chunks, done) {
        // A fresh array, or the whole of Node's shared buffer pool would be copied to the thread.
        send(new Uint8Array(Buffer.concat(chunks.map(({ chunk }) => chunk as Buffer))));
        done();
      },
      final(done) {
        done();
        this.destroy();
      },
    });
  }

  connect(): void {
    this.send('connect');
    setImmediate(() => (this.failure ? this.destroy(this.failure) : this.emit('connect')));
  }

  setNoDelay = () => this;
  setKeepAlive = () => this;
  ref = () => this;
  unref = () => this;
}
