import { collectDefaultMetrics, Counter, Histogram, Registry } from 'prom-client';

/** Nothing here names a tenant: `/metrics` takes no key. */
export class Metrics {
  readonly registry = new Registry();

  readonly httpSeconds = this.seconds('http_request', 'Time to answer a request', [
    'method',
    'route',
    'status',
  ]);
  readonly messageSeconds = this.seconds('message', 'Time to handle a bus message', ['subject', 'outcome']);
  readonly stepSeconds = this.seconds('step', 'Time to do a step', ['job', 'outcome']);
  readonly sessionsEnded = this.total('sessions_ended', 'Sessions ended', ['status']);
  readonly tasksResent = this.total('tasks_resent', 'Tasks sent again after the bus lost them', []);
  readonly claimsWithheld = this.total('claims_withheld', 'Claims kept out of a report', ['reason']);
  readonly modelTokens = this.total('model_tokens', 'Tokens spent', ['kind']);
  readonly toolCalls = this.total('tool_calls', 'Tool calls', ['tool', 'status']);

  constructor(services: string[]) {
    this.registry.setDefaultLabels({ services: services.join(',') });
    collectDefaultMetrics({ register: this.registry, eventLoopMonitoringPrecision: 100 });
  }

  private total<Label extends string>(name: string, help: string, labelNames: Label[]) {
    return new Counter({ name: `warrant_${name}_total`, help, labelNames, registers: [this.registry] });
  }

  private seconds<Label extends string>(name: string, help: string, labelNames: Label[]) {
    const buckets = [0.005, 0.025, 0.1, 0.5, 2.5, 10, 60, 300];
    return new Histogram({
      name: `warrant_${name}_seconds`,
      help,
      labelNames,
      buckets,
      registers: [this.registry],
    });
  }
}
