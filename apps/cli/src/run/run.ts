import { writeFile } from 'node:fs/promises';
import { resolve } from 'node:path';
import type { Client } from '@warrant/client';
import { parseInput, Problem, StartSession, type Autonomy, type EventOf } from '@warrant/contracts';
import { EXIT } from '../exit-codes.js';
import { askPerson } from './approve.js';
import { Connector } from './connect.js';
import { checkPaths, formatOf, uploadAll } from './files.js';
import { progressLine } from './progress.js';
import { say } from './terminal.js';

export interface RunOptions {
  files?: string[];
  examples?: boolean;
  mission: string;
  autonomy?: Autonomy;
  yes?: boolean;
  out?: string;
}

/** A person at the prompt may take their time over a draft. */
const APPROVAL_SECONDS = 7 * 24 * 3600;

export async function runCommand(goal: string, options: RunOptions): Promise<number> {
  const { files = [], examples, mission, autonomy, out } = options;
  const request = parseInput(StartSession, {
    goal,
    mission,
    autonomy,
    example_library: examples,
    approval_timeout_s: APPROVAL_SECONDS,
  });
  await checkPaths(files, out);

  const connector = new Connector();
  try {
    const client = await connector.connect();
    const { session_id } = await client.start({ ...request, document_ids: await uploadAll(client, files) });
    const follower = new Follower(connector, client, session_id, options.yes ?? false);
    const { status, reason } = await follower.follow();

    if (reason) say(`The session ended as ${status}. ${reason}`);
    if (follower.released) {
      const path = resolve(out ?? `warrant-report-${session_id.slice(0, 8)}.md`);
      await writeFile(path, await follower.client.exportReport(session_id, formatOf(out)));
      say('The report is in:');
      console.log(path);
    }
    return EXIT[status];
  } finally {
    await connector.close();
  }
}

/** Shows a session's progress and answers its requests, until it ends. */
class Follower {
  released = false;
  private after = 0;
  private readonly interrupted = new Promise<undefined>((go) => process.once('SIGINT', () => go(undefined)));

  constructor(
    private readonly connector: Connector,
    public client: Client,
    private readonly session_id: string,
    private readonly yes: boolean,
  ) {}

  async follow(): Promise<EventOf<'session_complete'>> {
    void this.interrupted.then(() => this.cancel());
    for (;;) {
      try {
        const patienceMs = this.connector.canReconnect ? 0 : undefined;
        for await (const event of this.client.events(this.session_id, { after: this.after, patienceMs })) {
          const line = progressLine(event);
          if (line) say(line);
          if (event.type === 'hitl_request') await this.answer(event.checkpoint_id);
          if (event.type === 'report_released') this.released = true;
          if (event.type === 'session_complete') return event;
          this.after = event.seq;
        }
      } catch (error) {
        if (!(error instanceof Problem) || error.code !== 'unavailable' || !this.connector.canReconnect)
          throw error;
        this.client = await this.connector.connect();
      }
    }
  }

  private async answer(checkpoint_id: string): Promise<void> {
    const decision = this.yes
      ? { approved: true, unattended: true }
      : await Promise.race([this.client.approval(checkpoint_id).then(askPerson), this.interrupted]);
    if (!decision) {
      say('\nNobody answered, so nothing was approved. To run without a person, pass --yes.');
      return this.cancel();
    }
    await this.client.decide(checkpoint_id, decision).catch((error: unknown) => {
      // Someone else decided first, or must; the stream goes on either way.
      if (!(error instanceof Problem) || !['conflict', 'forbidden'].includes(error.code)) throw error;
      say(error.message);
    });
  }

  private async cancel(): Promise<void> {
    await this.client.cancel(this.session_id).catch((error: unknown) => {
      if (!(error instanceof Problem)) throw error;
    });
  }
}
