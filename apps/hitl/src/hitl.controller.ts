import { Controller } from '@nestjs/common';
import { Bus, type MessageTo } from '@warrant/bus';
import { mayControl, Problem } from '@warrant/contracts';
import { Serves } from '@warrant/platform';
import { Database, readApproval } from '@warrant/store';

/** Rules on who may decide, and forwards. Whether a decision still counts is for the session's log alone. */
@Controller()
export class HitlController {
  constructor(
    private readonly database: Database,
    private readonly bus: Bus,
  ) {}

  @Serves('approvals.decide')
  async decide({ tenant_id, decision }: MessageTo<'approvals.decide'>) {
    const { session_id, subject, charter, settings } = await readApproval(
      this.database,
      tenant_id,
      decision.checkpoint_id,
    );
    const owner = charter.started_by.key_id;
    if (!mayControl(decision.by, owner)) {
      throw new Problem(
        'forbidden',
        'Only the analyst who started this session, or a reviewer, may decide for it.',
      );
    }
    const signsOwnReport =
      decision.approved && subject.checkpoint_type === 'final_review' && decision.by.key_id === owner;
    if (settings.second_reviewer && signsOwnReport) {
      throw new Problem(
        'forbidden',
        'The setting second_reviewer is on: someone else must sign this report.',
      );
    }
    return this.bus.request('sessions.decide', { tenant_id, session_id, decision });
  }
}
