import { Controller } from '@nestjs/common';
import { Bus, type MessageTo } from '@warrant/bus';
import {
  mayControl,
  parseInput,
  PlanEdits,
  Problem,
  ReportEdits,
  type ApprovalSubject,
  type Charter,
  type Decision,
  type Edits,
  type Report,
} from '@warrant/contracts';
import { Serves } from '@warrant/platform';
import { Blobs, Database, readApproval } from '@warrant/store';
import { PlanEditor } from './plan-editor.js';
import { checkAgainst } from './report-edits.js';
import { Webhooks } from './webhooks.js';

/** Rules on who may decide, and forwards. Whether a decision still counts is for the session's log alone. */
@Controller()
export class HitlController {
  constructor(
    private readonly database: Database,
    private readonly bus: Bus,
    private readonly blobs: Blobs,
    private readonly editor: PlanEditor,
    private readonly webhooks: Webhooks,
  ) {}

  @Serves('webhooks.set')
  setWebhook(message: MessageTo<'webhooks.set'>) {
    return this.webhooks.set(message);
  }

  @Serves('webhooks.delete')
  deleteWebhook(message: MessageTo<'webhooks.delete'>) {
    return this.webhooks.delete(message);
  }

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
      decision.approved && !changes && 'report' in subject && decision.by.key_id === owner;
    if (settings.second_reviewer && signsOwnReport) {
      throw new Problem(
        'forbidden',
        'The setting second_reviewer is on: someone else must sign this report.',
      );
    }
    const edited =
      changes && (await this.applied(tenant_id, { session_id, subject, charter }, decision, changes));
    return this.bus.request('sessions.decide', {
      tenant_id,
      session_id,
      decision: { ...decision, ...edited },
    });
  }

  private async applied(
    tenant_id: string,
    { session_id, subject, charter }: { session_id: string; subject: ApprovalSubject; charter: Charter },
    { approved, plan_id, by, feedback }: Decision,
    changes: Edits,
  ): Promise<Partial<Decision>> {
    if (subject.checkpoint_type === 'final_review') {
      if (subject.clinician_only && by.role !== 'clinician')
        throw new Problem('forbidden', 'Only a clinician may change this report.');
      if (!approved && feedback)
        throw new Problem(
          'invalid_input',
          'edits: send them first, and give your feedback on the report that comes back',
        );
      const edits = parseInput(ReportEdits, changes);
      checkAgainst(await this.blobs.get<Report>(tenant_id, subject.report), edits);
      return { amendments: await this.blobs.put(tenant_id, edits, session_id) };
    }
    if (subject.checkpoint_type !== 'plan_approval' || !approved) {
      throw new Problem(
        'invalid_input',
        'edits: only a report, or a plan that is being approved, can be edited',
      );
    }
    const target = { tenant_id, session_id, brief: charter.brief, plans: subject.plan, plan_id };
    return { edited: await this.editor.edit(target, parseInput(PlanEdits, changes)) };
  }
}
