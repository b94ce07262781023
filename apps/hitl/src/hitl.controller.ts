import { Controller } from '@nestjs/common';
import { Bus, type MessageTo } from '@warrant/bus';
import { mayControl, Problem } from '@warrant/contracts';
import { Serves } from '@warrant/platform';
import { Blobs, Database, readApproval } from '@warrant/store';
import { PlanEditor } from './plan-editor.js';

/** Rules on who may decide, and forwards. Whether a decision still counts is for the session's log alone. */
@Controller()
export class HitlController {
  constructor(
    private readonly database: Database,
    private readonly bus: Bus,
    private readonly blobs: Blobs,
    private readonly editor: PlanEditor,
  ) {}

  @Serves('approvals.decide')
  async decide({ tenant_id, decision, edits }: MessageTo<'approvals.decide'>) {
    const changes = edits && (await this.blobs.unwrap(tenant_id, edits));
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
    if (!changes) return this.bus.request('sessions.decide', { tenant_id, session_id, decision });

    if (subject.checkpoint_type !== 'plan_approval' || !decision.approved) {
      throw new Problem('invalid_input', 'edits: only a plan that is being approved can be edited');
    }
    const edited = await this.editor.edit(
      { tenant_id, brief: charter.brief, plans: subject.plan, plan_id: decision.plan_id },
      changes,
    );
    return this.bus.request('sessions.decide', { tenant_id, session_id, decision: { ...decision, edited } });
  }
}
