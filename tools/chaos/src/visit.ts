import { setTimeout as sleep } from 'node:timers/promises';
import type { Client } from '@warrant/client';
import { Problem, type CheckpointType, type EventOf, type SessionEvent } from '@warrant/contracts';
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
      this.session_id = (await persist(() => client.start(request, drug))).session_id;
      const events: SessionEvent[] = [];
      for await (const event of client.events(this.session_id, { patienceMs: Infinity })) {
        events.push(event);
        if (event.type === 'hitl_request') await this.decide(event);
      }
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

  private async decide({ checkpoint_id, checkpoint_type }: EventOf<'hitl_request'>): Promise<void> {
    const { client, habits } = this;
    await sleep(habits.thinksMs);
    if (checkpoint_type === 'final_review') this.sawReportEarly ||= (await this.report(client)) !== undefined;
    const approved = !habits.rejectsPlan;
    if (approved) this.approvals.push({ checkpoint_id, checkpoint_type, at: Date.now() });
    // A conflict means that an earlier try was committed, and only its reply was lost.
    await persist(() => client.decide(checkpoint_id, { approved })).catch((error: unknown) => {
      if (!(error instanceof Problem) || error.code !== 'conflict') throw error;
    });
  }
}

/** An analyst never gives up, so a session that does not end is Warrant's doing. */
async function persist<Result>(call: () => Promise<Result>): Promise<Result> {
  for (let pauseMs = 500; ; pauseMs = Math.min(pauseMs * 2, 4_000)) {
    try {
      return await call();
    } catch (error) {
      if (!(error instanceof Problem) || error.code !== 'unavailable') throw error;
      await sleep(pauseMs);
    }
  }
}
