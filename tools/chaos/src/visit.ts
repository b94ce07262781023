import { setTimeout as sleep } from 'node:timers/promises';
import type { Client } from '@warrant/client';
import { Problem, type CheckpointType, type SessionEvent } from '@warrant/contracts';
import { eventually, follow } from '@warrant/testing';
import { goalFor } from './drugs.js';

export interface Habits {
  strict: boolean;
  rejectsPlan: boolean;
  thinksMs: number;
}

/** One analyst's session, as the analyst saw it. */
export class Visit {
  session_id = '';
  /** Empty until the session has been followed to its end. */
  events: SessionEvent[] = [];
  /** Noted before each is sent, so nothing that it allows can come earlier. */
  readonly approvals: { checkpoint_id: string; checkpoint_type: CheckpointType; at: number }[] = [];
  sawReportEarly = false;
  error?: string;

  constructor(
    readonly client: Client,
    readonly drug: string,
    readonly habits: Habits,
  ) {}

  async make(): Promise<void> {
    const { client, drug, habits } = this;
    const autonomy = habits.strict ? 'strict' : 'balanced';
    const request = {
      goal: goalFor(drug),
      mission: 'deep_dive',
      autonomy,
      approval_timeout_s: 86_400,
    } as const;
    try {
      const start = () => client.start(request, drug).catch(ifUnavailable);
      this.session_id = (await eventually('a session to start', start)).session_id;
      const { events } = await follow(client, this.session_id, async ({ checkpoint_id, checkpoint_type }) => {
        await sleep(habits.thinksMs);
        if (habits.rejectsPlan) return { approved: false };
        if (checkpoint_type === 'final_review')
          this.sawReportEarly ||= (await this.report(client)) !== undefined;
        this.approvals.push({ checkpoint_id, checkpoint_type, at: Date.now() });
        return { approved: true };
      });
      this.events = events;
    } catch (error) {
      this.error = (error as Error).message;
    }
  }

  /** Its report as text, if this client is given it. */
  report(client: Client): Promise<string | undefined> {
    return client.report(this.session_id).then(JSON.stringify, () => undefined);
  }

  approvedAt(type: CheckpointType): number {
    return this.approvals.find(({ checkpoint_type }) => checkpoint_type === type)?.at ?? Infinity;
  }
}

async function ifUnavailable(error: unknown): Promise<undefined> {
  if (!(error instanceof Problem) || error.code !== 'unavailable') throw error;
  await sleep(250);
}
