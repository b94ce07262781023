import { Controller, type OnApplicationShutdown } from '@nestjs/common';
import { Ctx, Payload } from '@nestjs/microservices';
import { Bus, type Delivery } from '@warrant/bus';
import type { Brief, StepProduct, TaskMessage } from '@warrant/contracts';
import { Model, readModelSettings } from '@warrant/model';
import { Config, Consumes, Metrics, TaskRunner } from '@warrant/platform';
import { Blobs } from '@warrant/store';
import { JobContext, type Ports } from './job-context.js';
import { assemble } from './jobs/assemble.js';
import { checkRules } from './jobs/check-rules.js';
import { judgeClaims } from './jobs/judge-claims.js';
import { plan } from './jobs/plan.js';
import { work } from './jobs/work.js';
import { write } from './jobs/write.js';

@Controller()
export class WorkerController implements OnApplicationShutdown {
  private readonly ports: Ports;

  constructor(
    private readonly runner: TaskRunner,
    private readonly metrics: Metrics,
    blobs: Blobs,
    bus: Bus,
    config: Config,
  ) {
    const settings = readModelSettings(config.env);
    this.ports = {
      blobs,
      bus,
      model: settings && new Model(settings),
      contextTokens: settings?.contextTokens ?? 0,
    };
  }

  @Consumes('agent_tasks', ({ values }) => values.WARRANT_WORKER_CONCURRENCY)
  task(@Payload() task: TaskMessage, @Ctx() delivery: Delivery) {
    return this.runner.run(task, delivery, async (attempt) => {
      const brief = await this.ports.blobs.get<Brief>(task.tenant_id, task.brief);
      try {
        return await perform(new JobContext(task, brief, this.ports, attempt));
      } finally {
        const { prompt_tokens = 0, completion_tokens = 0 } = attempt.spent.usage ?? {};
        this.metrics.modelTokens.inc({ kind: 'prompt' }, prompt_tokens);
        this.metrics.modelTokens.inc({ kind: 'completion' }, completion_tokens);
      }
    });
  }

  async onApplicationShutdown(): Promise<void> {
    await this.ports.model?.close();
  }
}

function perform(context: JobContext): Promise<StepProduct> {
  const { job } = context.task;
  switch (job.kind) {
    case 'plan':
      return plan(context, job);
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
