import type { Client } from '@warrant/client';
import { isProblem, type Decide, type EventOf, type StreamedEvent } from '@warrant/contracts';
import { EXIT } from '../exit-codes.js';
import { askPerson } from './approve.js';
import type { Connector } from './connect.js';
import { noticeLine, progressLine } from './progress.js';
import { say, tell } from './terminal.js';

const CANCEL_PATIENCE_MS = 15_000;

/** Shows a session's progress and answers its requests, until it ends. Ctrl-C cancels it. */
export class Follower {
  released = false;
  // The listener stays: under npm, one Ctrl-C arrives twice.
  private readonly interrupted = new Promise<void>((go) => process.on('SIGINT', () => go()));

  constructor(
    private readonly connector: Connector,
    private readonly session_id: string,
    private readonly yes: boolean,
  ) {}

  follow(): Promise<EventOf<'session_complete'>> {
    const cancelled = this.interrupted.then(async () => {
      say('\nCancelling…');
      setTimeout(() => {
        say('The server did not confirm it, so the session may still be running.');
        process.exit(EXIT.failed);
      }, CANCEL_PATIENCE_MS);
      await this.cancel();
      return ending;
    });
    const ending = this.connector.follow(
      this.session_id,
      (event) => this.hear(event),
      ({ text }) => tell(`  ${text.trim()}`),
    );
    return Promise.race([ending, cancelled]);
  }

  private async hear(event: StreamedEvent): Promise<void> {
    const [notice, progress] = [noticeLine(event), progressLine(event)];
    if (notice) say(notice);
    if (progress) tell(progress);
    if (event.type === 'hitl_request')
      await Promise.race([this.answer(event.checkpoint_id), this.interrupted]);
    if (event.type === 'report_released') this.released = true;
  }

  private async answer(checkpoint_id: string): Promise<void> {
    const decision: Decide | undefined = this.yes
      ? { approved: true, unattended: true }
      : await askPerson(await this.connector.use((client) => client.approval(checkpoint_id)));
    if (decision) return this.command((client) => client.decide(checkpoint_id, decision));
    say('\nNobody answered, so nothing was approved. To run without a person, pass --yes.');
    return this.cancel();
  }

  private cancel(): Promise<void> {
    return this.command((client) => client.cancel(this.session_id));
  }

  private async command(send: (client: Client) => Promise<unknown>): Promise<void> {
    await this.connector.use(send).catch((error: unknown) => {
      // Someone else decided first, or must; the stream goes on either way.
      if (!isProblem(error, 'conflict', 'forbidden')) throw error;
      say(error.message);
    });
  }
}
