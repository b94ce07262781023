import { Controller } from '@nestjs/common';
import { Ctx, Payload } from '@nestjs/microservices';
import type { Delivery, MessageTo } from '@warrant/bus';
import { Problem, type Queues, type SessionAddress, type SessionReceipt } from '@warrant/contracts';
import { statusOf, type Input } from '@warrant/engine';
import { Consumes, Serves } from '@warrant/platform';
import { SessionStore } from './session-store.js';
import { Sessions } from './sessions.js';

/** A result that still cannot be recorded after so many deliveries fails its step, or the session would never end. */
const MOST_DELIVERIES = 5;

@Controller()
export class OrchestratorController {
  constructor(
    private readonly sessions: Sessions,
    private readonly store: SessionStore,
  ) {}

  @Serves('sessions.start')
  async start({ charter, fork, ...address }: MessageTo<'sessions.start'>) {
    const parent =
      fork && (await this.store.loadAt({ ...address, session_id: fork.session_id }, fork.at_seq));
    return this.command(address, { type: 'start', session_id: address.session_id, charter, parent });
  }

  @Serves('sessions.steer')
  steer({ by, message, ...address }: MessageTo<'sessions.steer'>) {
    return this.command(address, { type: 'steer', by, message });
  }

  @Serves('sessions.decide')
  decide({ decision, ...address }: MessageTo<'sessions.decide'>) {
    return this.command(address, { type: 'decision', decision });
  }

  @Serves('sessions.cancel')
  cancel({ by, ...address }: MessageTo<'sessions.cancel'>) {
    return this.command(address, { type: 'cancel', by });
  }

  @Serves('sessions.resume')
  resume({ by, ...address }: MessageTo<'sessions.resume'>) {
    return this.command(address, { type: 'resume', by });
  }

  /** A result for a session that has ended is refused, and that is all that need happen to it. */
  @Consumes('results', () => 256)
  async result(@Payload() { result, ...address }: Queues['results'], @Ctx() { count }: Delivery) {
    try {
      await this.sessions.submit(address, { type: 'result', result });
    } catch (error) {
      const { code, message } = Problem.masking(error);
      if (code === 'unavailable' || count < MOST_DELIVERIES) throw error;
      const { step_id, attempt, ms, usage } = result;
      const outcome = { kind: 'failed', detail: message, retryable: false } as const;
      await this.sessions.submit(address, {
        type: 'result',
        result: { step_id, attempt, ms, usage, outcome },
      });
    }
  }

  private async command(address: SessionAddress, input: Input): Promise<SessionReceipt> {
    const { state, refusal } = await this.sessions.submit(address, input);
    if (refusal || !state) throw refusal ?? new Problem('not_found', 'There is no such session.');
    return { session_id: state.session_id, status: statusOf(state) };
  }
}
