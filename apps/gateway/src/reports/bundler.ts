import { Injectable } from '@nestjs/common';
import type { ModelTrace, Report, SessionAddress, SessionEvent } from '@warrant/contracts';
import { buildBundle } from '@warrant/report';
import { Blobs, Database, readEvents } from '@warrant/store';
import { SessionSources, sourceView } from './session-sources.js';
import { Signer } from './signer.js';

@Injectable()
export class Bundler {
  constructor(
    private readonly database: Database,
    private readonly blobs: Blobs,
    private readonly signer: Signer,
    private readonly sources: SessionSources,
  ) {}

  async bundle({ tenant_id, session_id }: SessionAddress, report: Report): Promise<Uint8Array> {
    const [events] = await this.database.batch(tenant_id, (sql) => [readEvents(sql, session_id)]);
    const retrieved = await this.sources.read({ tenant_id, session_id });
    const parts = {
      ...{ session_id, report },
      sources: retrieved
        .filter(({ source_id }) => report.sources.some((cited) => cited.source_id === source_id))
        .map(sourceView),
      approvals: events.filter(
        ({ type }) => type.startsWith('hitl_') || type === 'session_started' || type === 'session_forked',
      ),
      model_calls: await this.modelCalls(tenant_id, events),
    };
    return buildBundle(parts, await this.signer.privateKey());
  }

  /** Our instructions go in full. The other messages can hold text that was withheld, so they go by hash. */
  private async modelCalls(tenant_id: string, events: SessionEvent[]) {
    const attempts = events.flatMap((event) =>
      event.type === 'execution_progress' && event.trace ? { ...event, trace: event.trace } : [],
    );
    const traces = await this.blobs.find<ModelTrace>(
      tenant_id,
      attempts.map(({ trace }) => trace),
    );
    const texts = await this.blobs.find<string>(
      tenant_id,
      [...traces.values()].flatMap(({ instructions }) => instructions),
    );
    return attempts.map(({ step_id, at, usage, trace }) => {
      const { model, instructions = [], messages } = traces.get(trace) ?? {};
      return {
        step_id,
        at,
        model,
        usage,
        instructions: instructions.map((hash) => texts.get(hash)),
        message_hashes: messages,
      };
    });
  }
}
