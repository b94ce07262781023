import { collectDefaultMetrics, Counter, Gauge, Histogram, Registry } from 'prom-client';
import { within } from './readiness.js';

const SCRAPE_PATIENCE_MS = 4_000;
const BUCKETS = [0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 5, 10, 30, 60, 120, 300];

/** Nothing here names a tenant: `/metrics` takes no key. */
export class Metrics {
  readonly registry = new Registry();

  readonly httpSeconds = this.seconds('http_request', 'Time to answer a request', [
    'method',
    'route',
    'status',
  ]);
  readonly messageSeconds = this.seconds('message', 'Time to handle a bus message', ['subject', 'outcome']);
  readonly queueSeconds = this.seconds('queue_wait', 'Time that a message waited', ['queue', 'lane']);
  readonly stepSeconds = this.seconds('step', 'Time to do a step', ['kind', 'outcome']);
  readonly eventSeconds = this.seconds('event_delay', 'Time from an event to an open stream', []);
  readonly modelSeconds = this.seconds('model_call', 'Time for a model call, with its retries', [
    'model',
    'outcome',
  ]);
  readonly sessionsEnded = this.total('sessions_ended', 'Sessions ended', ['status']);
  readonly tasksResent = this.total('tasks_resent', 'Tasks sent again after the bus lost them', []);
  readonly tasksSetAside = this.total('tasks_set_aside', 'Tasks given up for crashing their process', []);
  readonly claimsWithheld = this.total('claims_withheld', 'Claims kept out of a report', ['reason']);
  readonly modelTokens = this.total('model_tokens', 'Tokens spent', ['model', 'kind']);
  readonly modelCost = this.total('model_cost_dollars', 'Their cost, at the configured prices', ['model']);
  readonly toolCalls = this.total('tool_calls', 'Tool calls', ['tool', 'status']);

  constructor(services: string[]) {
    this.registry.setDefaultLabels({ services: services.join(',') });
    collectDefaultMetrics({ register: this.registry, eventLoopMonitoringPrecision: 100 });
  }

  /** Read at each scrape. While it cannot be read it has no value, rather than an old one. */
  gauge(name: string, help: string, label: string, read: () => Promise<(readonly [string, number])[]>): void {
    new Gauge({
      ...this.named(name, help, [label]),
      async collect() {
        const values = await within(read(), SCRAPE_PATIENCE_MS);
        this.reset();
        for (const [key, value] of values ?? []) this.set({ [label]: key }, value);
      },
    });
  }

  /** Something that this process counts for itself. */
  count(name: string, help: string, read: () => number): void {
    new Gauge({
      ...this.named(name, help, []),
      collect() {
        this.set(read());
      },
    });
  }

  private total<Label extends string>(name: string, help: string, labels: Label[]) {
    return new Counter(this.named(`${name}_total`, help, labels));
  }

  private seconds<Label extends string>(name: string, help: string, labels: Label[]) {
    return new Histogram({ ...this.named(`${name}_seconds`, help, labels), buckets: BUCKETS });
  }

  private named<Label extends string>(name: string, help: string, labelNames: Label[]) {
    return { name: `warrant_${name}`, help, labelNames, registers: [this.registry] };
  }
}
