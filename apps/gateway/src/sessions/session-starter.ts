import { randomUUID } from 'node:crypto';
import { Injectable } from '@nestjs/common';
import { Bus } from '@warrant/bus';
import {
  CheckpointType,
  DEFAULT_BUDGET,
  parseInput,
  Problem,
  StartSession,
  type Brief,
  type Charter,
  type SessionReceipt,
} from '@warrant/contracts';
import { findMission, findSpecialist } from '@warrant/missions';
import { Blobs, Database, readReadyDocument, readSettings, sha256 } from '@warrant/store';
import type { Caller } from '../identity/keys.js';

/** Checks a request against the catalogue and the tenant's library, and hands it to the orchestrator. */
@Injectable()
export class SessionStarter {
  constructor(
    private readonly database: Database,
    private readonly blobs: Blobs,
    private readonly bus: Bus,
  ) {}

  async start({ tenant_id, actor }: Caller, body: unknown, idempotencyKey?: string): Promise<SessionReceipt> {
    const request = parseInput(StartSession, body);
    const mission = findMission(request.mission);
    const specialist = findSpecialist(request.agent_id ?? mission.specialist);
    const { goal, document_ids, example_library, approval_timeout_s } = request;
    const brief: Brief = {
      goal,
      document_ids: document_ids?.length ? document_ids : undefined,
      example_library,
    };

    const [settings] = await Promise.all([
      readSettings(this.database, tenant_id),
      this.checkScope(tenant_id, brief),
    ]);
    const approval_seconds = { ...settings.approval_seconds };
    if (approval_timeout_s)
      for (const type of CheckpointType.options) approval_seconds[type] = approval_timeout_s;
    const charter: Charter = {
      mission: mission.id,
      agent_id: specialist.id,
      brief: await this.blobs.put(tenant_id, brief),
      autonomy: request.autonomy ?? settings.default_autonomy,
      approval_seconds,
      budget: { ...DEFAULT_BUDGET, ...request.budget },
      started_by: actor,
    };
    // The same key names the same session, so the log's own key makes a repeat harmless.
    const session_id = idempotencyKey ? uuidFrom(actor.key_id + idempotencyKey) : randomUUID();
    return this.bus.request('sessions.start', { tenant_id, session_id, charter });
  }

  private async checkScope(tenant_id: string, { document_ids = [], example_library }: Brief): Promise<void> {
    for (const id of new Set(document_ids)) await readReadyDocument(this.database, tenant_id, id);
    if (!example_library) return;
    const examples = await this.database.query(
      tenant_id,
      `select from documents where example and status <> 'deleted' limit 1`,
    );
    if (examples.length === 0) {
      throw new Problem('invalid_input', 'This tenant has no example library.', {
        facts: { missing: ['example_library'] },
      });
    }
  }
}

const uuidFrom = (name: string) =>
  sha256(name).replace(/^(.{8})(.{4}).(.{3}).(.{3})(.{12}).*/, '$1-$2-8$3-a$4-$5');
