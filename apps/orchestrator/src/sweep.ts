import { Injectable, type OnApplicationBootstrap } from '@nestjs/common';
import type { SessionAddress } from '@warrant/contracts';
import { Repeating } from '@warrant/platform';
import { Database } from '@warrant/store';
import { SessionStore } from './session-store.js';
import { Sessions } from './sessions.js';

const MOST_AT_ONCE = 200;
const RETRY_MS = 5_000;

/** Fires deadlines and wakes queues, from Postgres alone. */
@Injectable()
export class Sweep implements OnApplicationBootstrap {
  constructor(
    private readonly database: Database,
    private readonly sessions: Sessions,
    private readonly store: SessionStore,
    private readonly repeating: Repeating,
  ) {}

  onApplicationBootstrap(): void {
    this.repeating.every('The sweep', 500, () => this.fireDeadlines());
    this.repeating.every('Admission', RETRY_MS, () => this.wakeQueues());
  }

  private async fireDeadlines(): Promise<void> {
    const dueBy = new Date();
    for (;;) {
      const due = await this.database.query<SessionAddress>(
        null,
        'select * from claim_due_sessions($1, $2, $3)',
        [dueBy, new Date(Date.now() + RETRY_MS), MOST_AT_ONCE],
      );
      await Promise.all(due.map((address) => this.sessions.tick(address)));
      if (due.length < MOST_AT_ONCE) return;
    }
  }

  private async wakeQueues(): Promise<void> {
    const tenants = await this.database.query<{ tenant_id: string }>(
      null,
      'select * from tenants_with_queued_sessions()',
    );
    for (const { tenant_id } of tenants) {
      const session_id = await this.store.nextInQueue(tenant_id);
      if (session_id) await this.sessions.admit({ tenant_id, session_id });
    }
  }
}
