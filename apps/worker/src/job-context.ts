import type { Bus } from '@warrant/bus';
import {
  allSaid,
  findPlan,
  stepInFull,
  withoutWording,
  type Brief,
  type CallWish,
  type DraftCall,
  type Hash,
  type Outcome,
  type OutcomeOf,
  type Plan,
  type Plans,
  type PlanStep,
  type Recollection,
  type SessionSource,
  type Specialist,
  type StepDefinition,
  type TaskMessage,
  type ToolListing,
} from '@warrant/contracts';
import {
  findSpecialist,
  libraryOf,
  missionFor,
  readGiven,
  type Asked,
  type Given,
  type Mission,
} from '@warrant/missions';
import type { Model, ModelSettings } from '@warrant/model';
import type { Attempt } from '@warrant/platform';
import { Shelf, withSnapshots, type Blobs, type Database } from '@warrant/store';

export interface Ports {
  blobs: Blobs;
  database: Database;
  bus: Bus;
  listTools(tenant_id: string): Promise<ToolListing[]>;
  /** Absent in extractive mode. */
  model?: { client: Model; settings: ModelSettings };
}

/** What one job can see: its session's content, by hash. */
export class JobContext {
  private whatWasGiven?: Promise<Given>;
  constructor(
    readonly task: TaskMessage,
    readonly brief: Brief,
    readonly ports: Ports,
    readonly attempt: Attempt,
  ) {}

  get mission(): Mission {
    return missionFor(this.task.mission ?? '', this.brief);
  }

  get specialist(): Specialist {
    return findSpecialist(this.task.agent_id ?? '', this.brief);
  }

  /** A session keeps the mode that it was planned in, whatever worker takes its steps. */
  get usesModel(): boolean {
    return this.task.plan ? this.task.plan.mode === 'model' : this.ports.model !== undefined;
  }

  read<Value>(hash: Hash): Promise<Value> {
    return this.ports.blobs.get<Value>(this.task.tenant_id, hash);
  }

  /** Leaves out what has been erased. */
  readAll<Value>(hashes: Hash[]): Promise<Map<Hash, Value>> {
    return this.ports.blobs.find<Value>(this.task.tenant_id, hashes);
  }

  keep(value: unknown): Hash {
    return this.attempt.outputs.add(value);
  }

  async recall(): Promise<Recollection> {
    const { tenant_id, session_id, mission = '' } = this.task;
    const memory = await this.ports.bus.request('memory.recall', { tenant_id, session_id });
    // Memory counts the attachments, and cannot know that the mission works on some and does not search them.
    const { document_ids, set_aside = [] } = libraryOf(mission, this.brief);
    if (set_aside.length === 0 || this.brief.example_library) return memory;
    const searched = document_ids
      ? `the ${document_ids.length} other attached document(s)`
      : 'the rest of the library';
    const constraints = [
      `The documents that the mission works on are no evidence. Library searches cover ${searched}.`,
    ];
    return { ...memory, semantic: { ...memory.semantic, constraints } };
  }

  /** The last outcome of a kind, such as the current draft. */
  latest<Kind extends Outcome['kind']>(kind: Kind): OutcomeOf<Kind> | undefined {
    const outcomes = this.task.settled.map(({ outcome }) => outcome);
    return outcomes.findLast((outcome): outcome is OutcomeOf<Kind> => outcome.kind === kind);
  }

  /** The plans as they were decided on, and the one that runs. */
  async approved(): Promise<{ plans: Plans; plan: Plan | undefined }> {
    const { plan, step_id, settled } = this.task;
    if (!plan) throw new Error(`${step_id} runs before there is a plan`);
    const stored = await this.read<Plans>(plan.output);
    const isWithheld = settled.some(
      ({ job, outcome }) =>
        job.kind === 'check_text' &&
        job.plan === plan.output &&
        outcome.kind === 'check_text' &&
        !outcome.passed,
    );
    const plans = isWithheld ? withoutWording(stored) : stored;
    return { plans, plan: findPlan(plans, plan.plan_id) };
  }

  async asked(): Promise<Asked> {
    const { guidance, plan } = this.task;
    const [messages, approved] = await Promise.all([
      Promise.all(guidance.map((hash) => this.read<string>(hash))),
      plan?.plan_id ? this.approved() : undefined,
    ]);
    const { mission } = this;
    const told = mission.told && mission.told(await this.given());
    return { goal: this.brief.goal, criteria: approved?.plans.criteria, guidance: messages, told };
  }

  said(): Promise<string[]> {
    return allSaid(this.brief, this.task.remarks, (hashes) => this.readAll(hashes));
  }

  /** Makes wishes into exact calls, and audits them. Nothing is run. */
  async draftCalls(wishes: CallWish[]) {
    const { tenant_id, brief, remarks } = this.task;
    const { depth } = this.mission;
    return wishes.length > 0
      ? this.ports.bus.request('tools.draft_calls', {
          tenant_id,
          brief,
          remarks,
          wishes: wishes.map((wish) => ({
            depth: typeof depth === 'object' ? depth[wish.tool] : depth,
            ...wish,
          })),
        })
      : [];
  }

  async inFull(step: StepDefinition): Promise<PlanStep | undefined> {
    return stepInFull(step, (await this.approved()).plan, (hash) => this.read<DraftCall>(hash));
  }

  /** The example library is fiction, so nothing outside is asked about it. */
  async tools(): Promise<ToolListing[]> {
    const tools = await this.ports.listTools(this.task.tenant_id);
    return tools.filter(({ outside, configured }) => !(outside && configured && this.brief.example_library));
  }

  given(): Promise<Given> {
    return (this.whatWasGiven ??= readGiven(this.mission.inputs, this.brief, this.shelf));
  }

  get shelf(): Shelf {
    return new Shelf(this.ports.database, this.ports.blobs, this.task.tenant_id);
  }

  sources(): Promise<SessionSource[]> {
    return withSnapshots(this.ports.blobs, this.task.tenant_id, this.task.sources);
  }
}
