import { Controller, type OnApplicationShutdown } from '@nestjs/common';
import { Ctx, Payload } from '@nestjs/microservices';
import { Bus, type Delivery, type MessageTo } from '@warrant/bus';
import type { Brief, StepProduct, TaskMessage, ToolListing } from '@warrant/contracts';
import { readModelSettings } from '@warrant/model';
import { Config, Consumes, Metrics, Serves, TaskRunner, type Attempt } from '@warrant/platform';
import { Blobs, Database } from '@warrant/store';
import { LRUCache } from 'lru-cache';
import { checkAgainstLibrary } from './claim-check.js';
import { JobContext, type Ports } from './job-context.js';
import { checkText } from './jobs/plan/check-text.js';
import { plan } from './jobs/plan/plan.js';
import { assemble } from './jobs/report/assemble.js';
import { checkRules } from './jobs/report/check-rules.js';
import { judgeClaims } from './jobs/report/judge-claims.js';
import { write } from './jobs/report/write.js';
import { review } from './jobs/review.js';
import { route } from './jobs/route.js';
import { verify } from './jobs/verify.js';
import { work } from './jobs/work.js';
import { MeteredModel } from './metered-model.js';
import { OverBudget } from './model-call.js';
import { patient } from './patient.js';

@Controller()
export class WorkerController implements OnApplicationShutdown {
  private readonly ports: Ports;

  constructor(
    private readonly runner: TaskRunner,
    metrics: Metrics,
    blobs: Blobs,
    database: Database,
    bus: Bus,
    config: Config,
  ) {
    const settings = readModelSettings(config.env);
    // The list is the same for every tenant, and changes only when the tool executor is restarted.
    const lists = new LRUCache<'all', ToolListing[], string>({
      max: 1,
      ttl: 5_000,
      fetchMethod: (_key, _stale, { context: tenant_id }) => bus.request('tools.list', { tenant_id }),
    });
    const listTools = (tenant_id: string) => lists.forceFetch('all', { context: tenant_id });
    this.ports = {
      blobs,
      database,
      bus,
      listTools,
      model: settings && { settings, client: new MeteredModel(settings, metrics) },
    };
  }

  @Consumes('agent_tasks', ({ values }) => values.WARRANT_WORKER_CONCURRENCY)
  task(@Payload() task: TaskMessage, @Ctx() delivery: Delivery) {
    return this.runner.run(task, delivery, async (attempt) => {
      const brief = await this.ports.blobs.get<Brief>(task.tenant_id, task.brief);
      try {
        return await perform(new JobContext(task, brief, this.portsFor(attempt), attempt));
      } catch (error) {
        if (!(error instanceof OverBudget)) throw error;
        return { outcome: { kind: 'skipped', reason: 'budget_spent' } };
      }
    });
  }

  @Serves('claims.check')
  checkClaim(message: MessageTo<'claims.check'>) {
    return checkAgainstLibrary(this.ports, message);
  }

  async onApplicationShutdown(): Promise<void> {
    await this.ports.model?.client.close();
  }

  private portsFor(attempt: Attempt): Ports {
    const { blobs, database, bus } = this.ports;
    return {
      ...this.ports,
      blobs: patient(blobs, attempt),
      database: patient(database, attempt),
      bus: patient(bus, attempt),
      listTools: (tenant_id) => attempt.patiently(() => this.ports.listTools(tenant_id)),
    };
  }
}

function perform(context: JobContext): Promise<StepProduct> {
  const { job } = context.task;
  switch (job.kind) {
    case 'route':
      return route(context);
    case 'plan':
      return plan(context, job);
    case 'check_text':
      return checkText(context, job);
    case 'review':
      return review(context);
    case 'verify':
      return verify(context);
    case 'worker':
      return work(context, job);
    case 'write':
      return write(context, job);
    case 'judge_claims':
      return judgeClaims(context, job);
    case 'check_rules':
      return checkRules(context);
    case 'assemble':
      return assemble(context);
    case 'tool':
      throw new Error('Workers never call tools');
  }
}
