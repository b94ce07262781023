import { Injectable, type OnModuleInit } from '@nestjs/common';
import { Bus } from '@warrant/bus';
import { CheckpointType, isFinal, SessionStatus } from '@warrant/contracts';
import { Metrics } from '@warrant/platform';
import { Database } from '@warrant/store';

const QUEUES = ['agent_tasks', 'tool_tasks', 'results', 'documents'] as const;
const OPEN = SessionStatus.options.filter((status) => !isFinal(status));

interface Tally {
  kind: string;
  count: number;
  oldest_s?: number;
}

/** What is waiting in the whole installation. Every replica reports the same, so take their `max`. */
@Injectable()
export class Gauges implements OnModuleInit {
  constructor(
    private readonly metrics: Metrics,
    private readonly bus: Bus,
    private readonly database: Database,
  ) {}

  onModuleInit(): void {
    const { metrics } = this;
    const depths = (of: 'waiting' | 'inHand') => () =>
      Promise.all(QUEUES.map(async (queue) => [queue, (await this.bus.depth(queue))[of]] as const));
    metrics.gauge('queue_waiting', 'Messages that no process has taken', 'queue', depths('waiting'));
    metrics.gauge('queue_in_hand', 'Messages being worked on', 'queue', depths('inHand'));

    const sessions = (of: 'count' | 'oldest_s') => () => this.tally('count_open_sessions', OPEN, of);
    metrics.gauge('sessions_open', 'Sessions that have not ended', 'status', sessions('count'));
    metrics.gauge(
      'session_silence_seconds',
      'The longest time since an event',
      'status',
      sessions('oldest_s'),
    );

    metrics.gauge('approvals_waiting', 'Requests that wait for a person', 'checkpoint_type', () =>
      this.tally('count_pending_approvals', CheckpointType.options, 'count'),
    );
  }

  private async tally(lookup: string, kinds: string[], of: 'count' | 'oldest_s') {
    const rows = await this.database.query<Tally>(null, `select * from ${lookup}()`);
    return kinds.map((kind) => [kind, rows.find((row) => row.kind === kind)?.[of] ?? 0] as const);
  }
}
