import { Controller } from '@nestjs/common';
import { Ctx, Payload } from '@nestjs/microservices';
import type { Delivery, MessageTo } from '@warrant/bus';
import {
  allSaid,
  parseInput,
  Problem,
  type Brief,
  findPlan,
  NO_USAGE,
  stepInFull,
  type Plans,
  type TaskMessage,
  type ToolListing,
} from '@warrant/contracts';
import { libraryOf } from '@warrant/missions';
import { Consumes, Serves, TaskRunner } from '@warrant/platform';
import { checkRetractions } from '@warrant/sources';
import { Blobs } from '@warrant/store';
import { z } from 'zod';
import { Drafting } from './drafting.js';
import { Executor } from './executor.js';
import { Registry } from './registry.js';
import { stepProduct } from './step-product.js';
import type { AnyTool, ToolContext } from './tool-context.js';
import { toolReply } from './tool-reply.js';

const DIRECT_CALL_LIMIT_MS = 150_000;

@Controller()
export class ToolsController {
  private readonly listings = new WeakMap<AnyTool, ToolListing>();

  constructor(
    private readonly registry: Registry,
    private readonly executor: Executor,
    private readonly runner: TaskRunner,
    private readonly blobs: Blobs,
    private readonly drafting: Drafting,
  ) {}

  @Consumes('tool_tasks', ({ values }) => values.WARRANT_TOOL_CONCURRENCY)
  task(@Payload() task: TaskMessage, @Ctx() delivery: Delivery) {
    return this.runner.run(task, delivery, async (attempt) => {
      const { tenant_id, job, plan, step_id, allowance } = task;
      if (job.kind !== 'tool' || !plan) throw new Error(`${step_id} is no tool step`);
      const tool = await this.registry.find(job.tool);
      const { cost_usd } = tool.estimate;
      if (allowance && cost_usd > allowance.cost_usd)
        return { outcome: { kind: 'skipped', reason: 'budget_spent' } };

      // The input comes from the very blob that was shown for approval.
      const read = <Value>(hash: string) => this.blobs.get<Value>(tenant_id, hash);
      const [brief, plans] = await Promise.all([read<Brief>(task.brief), read<Plans>(plan.output)]);
      const call = await stepInFull(task, findPlan(plans, plan.plan_id), read);
      const execution = await this.executor.execute(
        tool,
        call?.input,
        {
          ...this.executor.contextFor(tenant_id, attempt.signal),
          scope: libraryOf(task.mission ?? '', brief),
        },
        await allSaid(brief, task.remarks, (hashes) => this.blobs.find(tenant_id, hashes)),
      );
      if (cost_usd > 0 && ['ok', 'empty'].includes(execution.status))
        attempt.spent = { usage: { ...NO_USAGE, cost_usd } };
      return stepProduct(job.tool, execution, attempt.outputs);
    });
  }

  @Serves('tools.call')
  async call({ tenant_id, tool: id, input: parcel }: MessageTo<'tools.call'>) {
    const tool = await this.registry.find(id);
    const input = await this.blobs.unwrap(tenant_id, parcel);
    const execution = await this.withinLimit(tenant_id, (context) =>
      this.executor.execute(tool, input, context),
    );
    const { max_results } = parseInput(tool.input, input) as { max_results?: number };
    return this.blobs.wrap(tenant_id, toolReply(execution, max_results));
  }

  @Serves('tools.check_retractions')
  checkRetractions({ tenant_id, works }: MessageTo<'tools.check_retractions'>) {
    return this.withinLimit(tenant_id, (context) => checkRetractions(works, context));
  }

  @Serves('tools.list')
  async list(): Promise<ToolListing[]> {
    return (await this.registry.all()).map((tool) => this.listings.get(tool) ?? this.describe(tool));
  }

  @Serves('tools.draft_calls')
  draftCalls(message: MessageTo<'tools.draft_calls'>) {
    return this.drafting.draft(message);
  }

  private describe(tool: AnyTool): ToolListing {
    const { id, name, description, risk, estimate, provider, mcp_server, planning } = tool;
    const detail = this.executor.whyUnavailable(tool);
    const listing = {
      ...{ id, name, description, risk, estimate, mcp_server, detail },
      outside: provider !== undefined,
      configured: !detail,
      guidance: planning?.guidance,
      input_schema: z.toJSONSchema(tool.input, { io: 'input', unrepresentable: 'any' }),
      output_schema: z.toJSONSchema(tool.output, { unrepresentable: 'any' }),
    };
    this.listings.set(tool, listing);
    return listing;
  }

  private async withinLimit<Result>(tenant_id: string, call: (context: ToolContext) => Promise<Result>) {
    const signal = AbortSignal.timeout(DIRECT_CALL_LIMIT_MS);
    return call(this.executor.contextFor(tenant_id, signal)).catch((error: unknown) => {
      throw signal.aborted
        ? new Problem('source_failed', `The call took more than ${DIRECT_CALL_LIMIT_MS / 1000} s.`)
        : error;
    });
  }
}
