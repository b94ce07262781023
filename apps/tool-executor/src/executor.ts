import { Injectable, type OnApplicationShutdown } from '@nestjs/common';
import { Bus } from '@warrant/bus';
import { isProblem, parseInput, type DataTable, type ToolStatus } from '@warrant/contracts';
import { snapshot } from '@warrant/evidence';
import { Config, Metrics, Pacer } from '@warrant/platform';
import { Providers, readProviderSettings } from '@warrant/sources';
import { Blobs, Database, readReadyDocument, readSettings } from '@warrant/store';
import { sentBy, whyNotOutbound } from './outbound-screen.js';
import type { AnyTool, Retrieved, ToolContext } from './tool-context.js';

/** Providers refuse requests spaced at exactly their stated rate. */
const PACE_MARGIN = 1.12;

export interface Execution {
  status: ToolStatus;
  found: Retrieved[];
  total_count?: number;
  detail?: string;
}

/** Every call passes through here, a session's and a direct one alike, and so through the same checks. */
@Injectable()
export class Executor implements OnApplicationShutdown {
  private readonly providers: Providers;

  constructor(
    private readonly database: Database,
    private readonly blobs: Blobs,
    private readonly bus: Bus,
    private readonly metrics: Metrics,
    pacer: Pacer,
    config: Config,
  ) {
    this.providers = new Providers(readProviderSettings(config.env), {
      pace: (provider, perSecond, signal) =>
        pacer.awaitTurn(provider, (1000 * PACE_MARGIN) / perSecond, signal),
    });
  }

  whyUnavailable({ provider, mcp_server, unavailable }: AnyTool): string | undefined {
    return mcp_server ? unavailable : provider && this.providers.whyUnavailable(provider);
  }

  async execute(tool: AnyTool, rawInput: unknown, context: ToolContext, said?: string[]): Promise<Execution> {
    const execution = await this.attempt(tool, parseInput(tool.input, rawInput), context, said);
    this.metrics.toolCalls.inc({ tool: tool.id, status: execution.status });
    return execution;
  }

  contextFor(tenant_id: string, signal: AbortSignal): ToolContext {
    const { providers, bus, blobs, database } = this;
    const loadTables = async (document_id: string) => {
      const { tables } = await readReadyDocument(database, tenant_id, document_id);
      return tables ? blobs.get<DataTable[]>(tenant_id, tables) : [];
    };
    return { tenant_id, signal, providers, bus, blobs, loadTables };
  }

  async onApplicationShutdown(): Promise<void> {
    await this.providers.close();
  }

  private async attempt(
    tool: AnyTool,
    input: unknown,
    context: ToolContext,
    said?: string[],
  ): Promise<Execution> {
    const unavailable = this.whyUnavailable(tool);
    if (unavailable)
      return { status: tool.mcp_server ? 'failed' : 'not_configured', found: [], detail: unavailable };
    if (tool.provider) {
      const { confidential_terms } = await readSettings(this.database, context.tenant_id);
      const refusal = whyNotOutbound(sentBy(tool, input), confidential_terms, said);
      if (refusal) return { status: 'refused', found: [], detail: refusal };
    }

    try {
      const { findings, total_count, detail } = await tool.run(input, context);
      const found = findings.map((one) =>
        'source' in one ? { snapshot: snapshot(one.source), fields: one.fields } : one,
      );
      return { status: found.length > 0 ? 'ok' : 'empty', found, total_count, detail };
    } catch (error) {
      if (!isProblem(error, 'source_failed')) throw error;
      return { status: 'failed', found: [], detail: error.message };
    }
  }
}
