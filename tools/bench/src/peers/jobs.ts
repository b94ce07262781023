import { NestFactory } from '@nestjs/core';
import { Bus, type Delivery, type MessageTo, type Subject } from '@warrant/bus';
import type { Hash, LiveText, ModelTrace, StepProduct, TaskMessage } from '@warrant/contracts';
import { Config, Log, Metrics, Pacer, TaskRunner, type Attempt } from '@warrant/platform';
import { Blobs, Database } from '@warrant/store';
import { ToolExecutorModule, ToolsController } from '@warrant/tool-executor';
import { WorkerController, WorkerModule } from '@warrant/worker';

export type Content = Record<string, unknown>;
type Finished = StepProduct & { content: Content };

const DELIVERY: Delivery = { count: 1, lane: 'front', ageMs: 0 };
const EMPTY_LIBRARY = { hits: [], total: 0, caveats: ['The library is empty.'] };
const NO_MEMORY = {
  working: { goal: '', hypotheses: [], pending_actions: [], observations: [] },
  semantic: { concepts: [], relations: [], constraints: [], sources: [], earlier_findings: [] },
  episodic: [],
};

/** What a mission has in hand while a request for it is open. */
export interface Desk {
  content: Map<string, unknown>;
  hear: (text: LiveText) => void;
}

/**
 * Warrant's own prompts, model client, source readers and checks, with nothing behind them: no log, bus, database,
 * memory or hashing. Every peer does its steps here, so that it differs from Warrant in orchestration alone.
 */
export class Jobs {
  /** By session, which serves as the tenant too. */
  readonly desks = new Map<string, Desk>();
  private readonly finished = new WeakMap<TaskMessage, Finished>();
  private controllers!: { worker: WorkerController; tools: ToolsController };

  static async start(): Promise<Jobs> {
    const jobs = new Jobs();
    const providers = jobs.ports();
    const imports = [WorkerModule, ToolExecutorModule];
    const app = await NestFactory.createApplicationContext(
      { module: Jobs, global: true, imports, providers, exports: providers },
      { logger: ['error'] },
    );
    jobs.controllers = { worker: app.get(WorkerController), tools: app.get(ToolsController) };
    return jobs;
  }

  async perform(task: TaskMessage): Promise<Finished> {
    await this.controllers[task.job.kind === 'tool' ? 'tools' : 'worker'].task(task, DELIVERY);
    const finished = this.finished.get(task);
    if (!finished || ['failed', 'skipped', 'blocked', 'turn'].includes(finished.outcome.kind))
      throw new Error(`${task.step_id} ended as ${JSON.stringify(finished?.outcome)}`);
    return finished;
  }

  private ports() {
    const read = (session_id: string, id: Hash) => this.desks.get(session_id)?.content.get(id);
    const blobs = {
      get: (session_id: string, id: Hash) => Promise.resolve(read(session_id, id)),
      find: (session_id: string, ids: Hash[]) =>
        Promise.resolve(new Map(ids.map((id) => [id, read(session_id, id)]))),
    };
    const noRows = () => Promise.resolve([]);
    const bus = {
      request: (subject: Subject, message: object) => Promise.resolve(this.answer(subject, message)),
      notify: (_topic: string, session_id: string, [text]: [LiveText]) =>
        this.desks.get(session_id)?.hear(text),
    };
    return [
      { provide: Config, useValue: new Config({ ...process.env, DATABASE_URL: undefined }) },
      { provide: Log, useValue: new Log('error') },
      { provide: Metrics, useValue: new Metrics([]) },
      { provide: Blobs, useValue: blobs },
      { provide: Bus, useValue: bus },
      { provide: Database, useValue: { query: noRows, read: noRows } },
      { provide: Pacer, useValue: { awaitTurn: () => Promise.resolve() } },
      { provide: TaskRunner, useValue: { run: this.run } },
    ];
  }

  private answer(subject: Subject, message: object): unknown {
    if (subject === 'tools.list') return this.controllers.tools.list();
    if (subject === 'tools.draft_calls')
      return this.controllers.tools.draftCalls(message as MessageTo<typeof subject>);
    if (subject === 'memory.search') return EMPTY_LIBRARY;
    if (subject === 'memory.recall') return NO_MEMORY;
    throw new Error(`A peer has nothing that answers ${subject}`);
  }

  private readonly run: TaskRunner['run'] = async (task, { lane }, work) => {
    const content = new Map<string, unknown>();
    const add = (value: unknown) => {
      const id = `${task.step_id}.${content.size}`;
      content.set(id, value);
      return id;
    };
    const attempt: Attempt = {
      lane,
      signal: new AbortController().signal,
      outputs: { add, store: () => Promise.resolve() },
      spent: {},
      queued: (wait) => wait,
      patiently: (call) => call(),
    };
    const product = await work(attempt);

    // Warrant keeps every prompt and raw reply for its audit trail. A peer keeps only what later steps read.
    const { trace = '' } = attempt.spent;
    const { messages = [], instructions = [] } = (content.get(trace) ?? {}) as Partial<ModelTrace>;
    for (const id of [trace, ...messages, ...instructions]) content.delete(id);
    this.finished.set(task, { ...product, content: Object.fromEntries(content) });
  };
}
