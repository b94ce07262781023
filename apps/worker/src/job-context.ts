import type { Bus } from '@warrant/bus';
import {
  NO_USAGE,
  Problem,
  type Brief,
  type Hash,
  type ModelTrace,
  type Outcome,
  type OutcomeOf,
  type SessionSource,
  type SourceSnapshot,
  type TaskMessage,
  type Usage,
} from '@warrant/contracts';
import { findMission, findSpecialist, type Prompt } from '@warrant/missions';
import type { Model } from '@warrant/model';
import type { Attempt } from '@warrant/platform';
import type { Blobs } from '@warrant/store';

export interface Ports {
  blobs: Blobs;
  bus: Bus;
  /** Absent in extractive mode. */
  model?: Model;
  contextTokens: number;
}

/** What one job can see and do: its session's content by hash, and one model call. */
export class JobContext {
  readonly mission;
  readonly specialist;

  constructor(
    readonly task: TaskMessage,
    readonly brief: Brief,
    readonly ports: Ports,
    private readonly attempt: Attempt,
  ) {
    this.mission = findMission(task.mission);
    this.specialist = findSpecialist(task.agent_id);
  }

  /** A session keeps the mode that it was planned in, whatever worker takes its steps. */
  get usesModel(): boolean {
    return this.task.plan ? this.task.plan.mode === 'model' : this.ports.model !== undefined;
  }

  read<Value>(hash: Hash): Promise<Value> {
    return this.ports.blobs.get<Value>(this.task.tenant_id, hash);
  }

  keep(value: unknown): Hash {
    return this.attempt.outputs.add(value);
  }

  recall() {
    const { tenant_id, session_id } = this.task;
    return this.ports.bus.request('memory.recall', { tenant_id, session_id });
  }

  /** The last outcome of a kind, such as the current draft. */
  latest<Kind extends Outcome['kind']>(kind: Kind): OutcomeOf<Kind> | undefined {
    return this.task.settled.map(({ outcome }) => outcome).findLast((outcome) => outcome.kind === kind) as
      OutcomeOf<Kind> | undefined;
  }

  async sources(): Promise<SessionSource[]> {
    const { tenant_id, sources } = this.task;
    const snapshots = await this.ports.blobs.find<SourceSnapshot>(
      tenant_id,
      sources.map(({ snapshot }) => snapshot),
    );
    return sources.flatMap(({ source_id, tool, snapshot: hash, retracted, matches }) => {
      const snapshot = snapshots.get(hash);
      if (!snapshot) return [];
      return {
        source_id,
        tool,
        matches,
        snapshot: retracted === snapshot.retracted ? snapshot : { ...snapshot, retracted },
      };
    });
  }

  async ask<Reply>(prompt: Prompt<Reply>): Promise<Reply> {
    const { model } = this.ports;
    if (!model)
      throw new Problem(
        'model_failed',
        'The session was planned with a model, but this worker has none (WARRANT_MODEL).',
      );
    const { last_failure } = this.task;
    const correction = {
      role: 'user',
      content: `Your last reply could not be used. ${last_failure ?? ''} Reply again, in full.`,
    } as const;
    const messages = last_failure ? [...prompt.messages, correction] : prompt.messages;
    const record = (usage: Partial<Usage> | undefined, call: Omit<ModelTrace, 'messages'> = {}) => {
      const kept = messages.map(({ role, content }) => ({ role, content: this.keep(content) }));
      this.attempt.spent = {
        usage: { ...NO_USAGE, model_calls: 1, ...usage },
        trace: this.keep({ ...call, messages: kept }),
      };
    };

    try {
      const answer = await model.ask({ ...prompt, messages, signal: this.attempt.signal });
      record(answer.usage, { model: answer.model, reply: answer.text });
      return answer.value;
    } catch (error) {
      record(error instanceof Problem ? (error.facts.usage as Usage | undefined) : undefined);
      throw error;
    }
  }
}
