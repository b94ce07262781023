import { Controller } from '@nestjs/common';
import { Ctx, Payload } from '@nestjs/microservices';
import type { Delivery, MessageTo } from '@warrant/bus';
import {
  parseInput,
  Problem,
  type Brief,
  type DraftSearch,
  type Plans,
  type TaskMessage,
  type ToolListing,
} from '@warrant/contracts';
import { Consumes, Serves, TaskRunner } from '@warrant/platform';
import { checkRetractions } from '@warrant/sources';
import { Blobs, Database } from '@warrant/store';
import { z } from 'zod';
import { Executor } from './executor.js';
import { findTool, tools } from './registry.js';
import { stepProduct } from './step-product.js';
import type { ToolContext } from './tool-context.js';
import { toolReply } from './tool-reply.js';

const DIRECT_CALL_LIMIT_MS = 150_000;

@Controller()
export class ToolsController {
  private listings?: ToolListing[];

  constructor(
    private readonly executor: Executor,
    private readonly runner: TaskRunner,
    private readonly blobs: Blobs,
    private readonly database: Database,
  ) {}

  @Consumes('tool_tasks', ({ values }) => values.WARRANT_TOOL_CONCURRENCY)
  task(@Payload() task: TaskMessage, @Ctx() delivery: Delivery) {
    return this.runner.run(task, delivery, async ({ signal, outputs }) => {
      const { tenant_id, job, plan, step_id } = task;
      if (job.kind !== 'tool' || !plan) throw new Error(`${step_id} is no tool step`);
      const [brief, plans] = await Promise.all([
        this.blobs.get<Brief>(tenant_id, task.brief),
        this.blobs.get<Plans>(tenant_id, plan.output),
      ]);
      // The input comes from the very blob that was approved.
      const chosen = plans.alternatives.find(({ plan_id }) => plan_id === plan.plan_id);
      const input = chosen?.steps.find((step) => step.step_id === step_id)?.input;
      const context = this.executor.contextFor(tenant_id, signal);
      return stepProduct(
        job.tool,
        await this.executor.execute(findTool(job.tool), input, context, brief),
        outputs,
      );
    });
  }

  @Serves('tools.call')
  async call({ tenant_id, tool: id, input: parcel }: MessageTo<'tools.call'>) {
    const tool = findTool(id);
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
  list(): ToolListing[] {
    return (this.listings ??= tools.map((tool) => {
      const { id, name, description, risk, estimate, provider, planning } = tool;
      const detail = this.executor.whyUnavailable(tool);
      return {
        ...{
          id,
          name,
          description,
          risk,
          estimate,
          outside: provider !== undefined,
          configured: !detail,
          detail,
        },
        guidance: planning?.guidance,
        input_schema: z.toJSONSchema(tool.input, { io: 'input', unrepresentable: 'any' }),
        output_schema: z.toJSONSchema(tool.output, { unrepresentable: 'any' }),
      };
    }));
  }

  @Serves('tools.draft_searches')
  async draftSearches({
    tenant_id,
    brief,
    searches,
  }: MessageTo<'tools.draft_searches'>): Promise<DraftSearch[]> {
    const { goal, example_library = false } = await this.blobs.get<Brief>(tenant_id, brief);
    const library = await this.database.query(
      tenant_id,
      `select from documents where status = 'ready' and example = $1 limit 1`,
      [example_library],
    );
    return searches.flatMap(({ tool: id, query, purpose }) => {
      const tool = findTool(id);
      const { planning, risk, estimate, provider } = tool;
      if (!planning || this.executor.whyUnavailable(tool)) return [];
      const inputs = query === undefined ? planning.fromQuestion(goal) : [planning.fromQuery(query)];
      return inputs
        .filter((input) => tool.input.safeParse(input).success)
        .map((input) => ({
          job: { kind: 'tool', tool: id, risk, outside: provider !== undefined },
          purpose: purpose ?? tool.description,
          estimate,
          // An outside source is configured, but nothing may be sent to it before the plan is approved.
          readiness: provider ? 'NEED_Verification' : library.length > 0 ? 'VERIFIED_HAVE' : 'MISSING',
          query: planning.describe(input),
          input: input as Record<string, unknown>,
        }));
    });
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
