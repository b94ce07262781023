import { Body, Controller, Get, HttpCode, Param, Post, Query } from '@nestjs/common';
import { Bus } from '@warrant/bus';
import {
  ApprovalQuery,
  Decide,
  draftIn,
  mayControl,
  parseInput,
  type ApprovalDetail,
  type ApprovalView,
} from '@warrant/contracts';
import { Blobs, Database, readApproval, type ApprovalRow } from '@warrant/store';
import { readPage } from '../http/page.js';
import { Requires, Who } from '../identity/access.js';
import type { Caller } from '../identity/keys.js';
import { shownPlans } from '../sessions/shown-plans.js';
import { payloadOf } from './payload.js';

@Controller('api/approvals')
export class ApprovalsController {
  constructor(
    private readonly database: Database,
    private readonly blobs: Blobs,
    private readonly bus: Bus,
  ) {}

  @Get()
  @Requires('read')
  async list(@Who() { tenant_id }: Caller, @Query() query: unknown) {
    const { status, session_id, ...paging } = parseInput(ApprovalQuery, query);
    const listing = { table: 'approvals', id: 'checkpoint_id', filters: { status, session_id } } as const;
    const page = await readPage<ApprovalRow>(this.database, tenant_id, listing, paging);
    return { ...page, items: page.items.map(viewOf) };
  }

  @Get(':checkpoint_id')
  @Requires('read')
  async get(
    @Who() { tenant_id, actor }: Caller,
    @Param('checkpoint_id') id: string,
  ): Promise<ApprovalDetail> {
    const row = await readApproval(this.database, tenant_id, id);
    const { subject, charter } = row;
    const draft = draftIn(subject);
    const hidden =
      draft &&
      (draft.clinician_only ? actor.role !== 'clinician' : !mayControl(actor, charter.started_by.key_id));
    if (hidden) return { ...viewOf(row), payload: null };
    const read = <Value>(hash: string) => this.blobs.get<Value>(tenant_id, hash);
    const readPlans = (hash: string) =>
      shownPlans(this.database, this.blobs, { tenant_id, session_id: row.session_id }, hash);
    return { ...viewOf(row), ...(await payloadOf(subject, read, readPlans)) };
  }

  @Post(':checkpoint_id/decision')
  @Requires('run')
  @HttpCode(200)
  async decide(
    @Who() { tenant_id, actor }: Caller,
    @Param('checkpoint_id') checkpoint_id: string,
    @Body() body: unknown,
  ) {
    const { feedback, edits: changes, ...choice } = parseInput(Decide, body);
    const { session_id } = await readApproval(this.database, tenant_id, checkpoint_id);
    const stored = feedback?.trim() ? await this.blobs.put(tenant_id, feedback, session_id) : undefined;
    const decision = { ...choice, checkpoint_id, by: actor, feedback: stored };
    const edits = changes && (await this.blobs.wrap(tenant_id, changes));
    return { checkpoint_id, ...(await this.bus.request('approvals.decide', { tenant_id, decision, edits })) };
  }
}

const viewOf = ({
  checkpoint_id,
  subject,
  session_id,
  status,
  created_at,
  expires_at,
}: ApprovalRow): ApprovalView => ({
  checkpoint_id,
  checkpoint_type: subject.checkpoint_type,
  session_id,
  status,
  created_at: created_at.toISOString(),
  expires_at: expires_at.toISOString(),
});
