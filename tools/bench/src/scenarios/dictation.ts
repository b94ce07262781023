import type { ServerResponse } from 'node:http';
import { setTimeout as sleep } from 'node:timers/promises';
import { streamChunk } from '@warrant/testing';
import { PACES } from '../workload/workload.js';

export const MANNERS = ['goes on', 'pauses'] as const;
export type Manner = (typeof MANNERS)[number];

const TOKEN = /.{1,4}/gsu;
const LONGEST_PAUSE_MS = 1_000;

/** A reply in three parts: to its first sentence's full stop, what must follow before that can be shown, and the rest. */
export type Parts = [toFullStop: string, citation: string, rest: string];

/** One reply, written at a model's pace from its first full stop until the client has heard it. */
export class Dictation {
  fullStopAt = NaN;
  citedAt = NaN;
  heardAt = NaN;

  constructor(private readonly manner: Manner) {}

  get isHeard(): boolean {
    return !Number.isNaN(this.heardAt);
  }

  hear(): void {
    if (!this.isHeard) this.heardAt = performance.now();
  }

  async write(response: ServerResponse, [toFullStop, citation, rest]: Parts): Promise<void> {
    const { tokenMs } = PACES.realistic;
    const send = (content: string) => response.write(streamChunk({ content }));
    response.writeHead(200, { 'content-type': 'text/event-stream' });
    this.fullStopAt = this.citedAt = performance.now();
    send(toFullStop);
    for (const token of citation.match(TOKEN) ?? []) {
      await sleep(tokenMs);
      this.citedAt = performance.now();
      send(token);
    }

    const silentUntil = this.citedAt + (this.manner === 'pauses' ? LONGEST_PAUSE_MS : 0);
    const tokens: string[] = rest.match(TOKEN) ?? [];
    while (!this.isHeard && tokens.length > 0) {
      await sleep(tokenMs);
      if (performance.now() > silentUntil) send(tokens.shift() ?? '');
    }
    response.end(streamChunk({ content: tokens.join('') }, 'stop'));
  }
}
