import { Injectable } from '@nestjs/common';
import { CHAT_MISSION, Problem, type AttachedDocument, type Brief } from '@warrant/contracts';
import { checkInputs, documentsOf, findMission, vet } from '@warrant/missions';
import { Blobs, Database, readReadyDocument, Shelf } from '@warrant/store';
import { Baselines } from '../reports/baselines.js';

/** Checks what a request gives its mission to work on, so that what is missing is named before a session starts. */
@Injectable()
export class Briefing {
  constructor(
    private readonly database: Database,
    private readonly blobs: Blobs,
    private readonly baselines: Baselines,
  ) {}

  async prepare(
    tenant_id: string,
    mission_id: string | undefined,
    asked: Brief,
    session_id?: string,
  ): Promise<Brief> {
    const mission = mission_id && mission_id !== CHAT_MISSION ? findMission(mission_id) : undefined;
    if (mission) checkInputs(mission.inputs, asked.inputs);
    else if (asked.inputs) throw new Problem('invalid_input', 'inputs: name the mission that they are for');

    const named = mission?.inputs.flatMap((input) => documentsOf(input, asked)) ?? [];
    const [attached] = await Promise.all([
      this.describe(tenant_id, [...(asked.document_ids ?? []), ...named]),
      asked.example_library && this.requireExamples(tenant_id),
    ]);
    const earlier = await this.baselines.askedFor(tenant_id, mission, asked, session_id);
    const brief = { ...earlier, ...asked, attached: attached.length > 0 ? attached : undefined };
    if (mission) await vet(mission, brief, new Shelf(this.database, this.blobs, tenant_id));
    return brief;
  }

  private async describe(tenant_id: string, ids: string[]): Promise<AttachedDocument[]> {
    const attached = new Map<string, AttachedDocument>();
    for (const id of new Set(ids)) {
      const { document_id, name, records, tables } = await readReadyDocument(this.database, tenant_id, id);
      attached.set(document_id, { document_id, name, records, has_tables: tables !== null });
    }
    return [...attached.values()];
  }

  private async requireExamples(tenant_id: string): Promise<void> {
    const examples = await this.database.query(
      tenant_id,
      `select from documents where example and status <> 'deleted' limit 1`,
    );
    if (examples.length > 0) return;
    throw new Problem('invalid_input', 'This tenant has no example library.', {
      facts: { missing: ['example_library'] },
    });
  }
}
