import { spawn, type ChildProcess, type SpawnOptions } from 'node:child_process';
import { randomInt } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';

const portsGiven = new Set<number>();

/** From below the range of outgoing connections, one of which could take it before its process listens, or between two runs. */
export async function freePort(): Promise<number> {
  for (;;) {
    const port = randomInt(11_000, 32_000);
    if (portsGiven.has(port)) continue;
    portsGiven.add(port);
    const server = createServer().listen(port, '127.0.0.1');
    try {
      await once(server, 'listening');
      await once(server.close(), 'close');
      return port;
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== 'EADDRINUSE') throw error;
    }
  }
}

/** Resolves with the first truthy answer. */
export async function eventually<Value>(
  what: string,
  look: () => Promise<Value> | Value,
  patienceMs = 60_000,
) {
  for (const deadline = Date.now() + patienceMs; Date.now() < deadline;) {
    const value = await look();
    if (value) return value;
    await sleep(25);
  }
  throw new Error(`Gave up waiting for ${what}`);
}

/** A child that can be killed and started again, and whose output is kept. */
export class Process {
  output = '';
  /** Hears what it writes, in place of `output`, once it is ready. */
  onOutput?: (text: string) => void;
  /** Resolves when its latest run ends, for whatever reason. */
  exited: Promise<unknown> = Promise.resolve();
  private child?: ChildProcess;

  constructor(
    private readonly command: string[],
    private readonly ready: RegExp,
    private readonly options: SpawnOptions = {},
  ) {}

  get pid(): number | undefined {
    return this.child?.pid;
  }

  get isRunning(): boolean {
    return this.child?.exitCode === null && this.child.signalCode === null;
  }

  /** Rejects with the child's output if it exits before it is ready. */
  async start(): Promise<this> {
    const [program = '', ...args] = this.command;
    const child = (this.child = spawn(program, args, { ...this.options, stdio: ['ignore', 'pipe', 'pipe'] }));
    this.exited = once(child, 'close');
    this.output = '';
    await new Promise<void>((resolve, reject) => {
      let waiting = true;
      for (const stream of [child.stdout, child.stderr]) {
        stream.setEncoding('utf8').on('data', (text: string) => {
          if (!waiting && this.onOutput) return this.onOutput(text);
          this.output += text;
          waiting &&= !this.ready.test(this.output);
          if (!waiting) resolve();
        });
      }
      this.exited.then(() => reject(new Error(`${this.command.join(' ')} exited:\n${this.output}`)), reject);
    });
    return this;
  }

  signal(signal: NodeJS.Signals): void {
    this.child?.kill(signal);
  }

  async stop(signal: NodeJS.Signals = 'SIGTERM'): Promise<void> {
    this.signal(signal);
    // A frozen one must wake to hear it.
    this.signal('SIGCONT');
    await this.exited;
  }
}
