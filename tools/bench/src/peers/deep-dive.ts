import {
  findPlan,
  type Job,
  type NumberedSource,
  type Outcome,
  type OutcomeOf,
  type Plans,
  type PlanStep,
  type Report,
  type SettledStep,
  type StepDefinition,
  type StepProduct,
  type TaskMessage,
} from '@warrant/contracts';
import { findMission } from '@warrant/missions';
import type { Content, Jobs } from './jobs.js';

/** A finished step, with the content that it made. */
export interface Done extends SettledStep, Pick<StepProduct, 'sources'> {
  content: Content;
  reasoning?: string;
}

export const PHASES = [
  'planned',
  'searched',
  'reviewed',
  'worked',
  'written',
  'judged',
  'assembled',
] as const;

/** Each phase has a field of its own, so that a checkpoint need not write the earlier ones again. */
export type State = { session_id: string; goal: string } & Partial<Record<(typeof PHASES)[number], Done[]>>;
export type Search = Pick<State, 'session_id' | 'goal'> & { step: PlanStep };

const MISSION = 'deep_dive';
const PLAN = { mode: 'model', plan_id: 'plan_a' } as const;
export const WORKERS = findMission(MISSION).workers.map(({ worker }) => worker.id);

/** The stages of a deep dive that goes well. Each returns the part of the state that it adds. */
export class DeepDive {
  constructor(private readonly jobs: Jobs) {}

  async plan(state: State): Promise<Partial<State>> {
    const route = await this.do(state, step('route', { kind: 'route' }));
    return {
      planned: [route, await this.do({ ...state, planned: [route] }, step('plan_1', { kind: 'plan' }))],
    };
  }

  async checkText(state: State): Promise<Partial<State>> {
    const [plan, text] = [outcomeOf(state, 'plan').output, state.planned?.at(-1)?.reasoning];
    const job = { kind: 'check_text', of_step: 'plan_1', plan, text } as const;
    return { searched: [await this.do(state, step('plan_1_text', job))] };
  }

  /** Each holds only what its search needs, since a graph stores what it sends to a node. */
  searches(state: State): Search[] {
    const { session_id, goal } = state;
    return stepsOf(state, 'tool').map((step) => ({ session_id, goal, step }));
  }

  async search({ step, ...state }: Search): Promise<Partial<State>> {
    const output = `${step.step_id}.plan`;
    const alternatives = [{ plan_id: PLAN.plan_id, steps: [step] }];
    this.jobs.desks.get(state.session_id)?.content.set(output, { alternatives });
    return { searched: [await this.do(state, step, { plan: { ...PLAN, output } })] };
  }

  async review(state: State): Promise<Partial<State>> {
    return { reviewed: await this.doAll(state, stepsOf(state, 'review')) };
  }

  async work(state: State, worker: string): Promise<Partial<State>> {
    const steps = stepsOf(state, 'worker').filter(({ step_id }) => step_id === worker);
    return { worked: await this.doAll(state, steps) };
  }

  async write(state: State): Promise<Partial<State>> {
    const verified = await this.doAll(state, stepsOf(state, 'verify'));
    if (outcomeOf({ ...state, written: verified }, 'verify').objections.length > 0)
      throw new Error('A worker failed verification.');
    return { written: [...verified, ...(await this.doAll(state, stepsOf(state, 'write')))] };
  }

  async judgeClaims(state: State): Promise<Partial<State>> {
    const judges = Array.from({ length: outcomeOf(state, 'write').batches }, (_, batch) =>
      step(`judge_${batch}`, { kind: 'judge_claims', batch }, ['write_1']),
    );
    return { judged: await this.doAll(state, judges) };
  }

  /** In extractive mode only the coded rules are checked. */
  async checkRules(state: State, mode: Plans['mode'] = 'model'): Promise<Partial<State>> {
    const plan = { ...PLAN, output: outcomeOf(state, 'plan').output, mode };
    return { judged: [await this.do(state, step('rules', { kind: 'check_rules' }, ['write_1']), { plan })] };
  }

  async assemble(state: State): Promise<Partial<State>> {
    const { violations } = outcomeOf(state, 'check_rules');
    if (violations.length > 0) throw new Error('The draft breaks a rule.');
    const withheld = doneIn(state).flatMap(({ outcome }) => ('withheld' in outcome ? outcome.withheld : []));
    const verdict = { passed: true, violations, not_checked: [], withheld, status: 'complete' as const };
    const needs = ['write_1', ...(state.judged ?? []).map(({ step_id }) => step_id)];
    return { assembled: [await this.do(state, step('assemble', { kind: 'assemble' }, needs), { verdict })] };
  }

  private doAll(state: State, steps: StepDefinition[]): Promise<Done[]> {
    return Promise.all(steps.map((one) => this.do(state, one)));
  }

  private async do(state: State, { step_id, job, needs }: StepDefinition, more?: Partial<TaskMessage>) {
    const { session_id, goal } = state;
    const desk = this.jobs.desks.get(session_id)?.content.set('brief', { goal });
    const [settled, sources]: [SettledStep[], NumberedSource[]] = [[], []];
    for (const { content, sources: found = [], ...done } of doneIn(state)) {
      for (const [id, value] of Object.entries(content)) desk?.set(id, value);
      const tool = done.job.kind === 'tool' ? done.job.tool : '';
      const numbered = found.map((one, at) => ({ ...one, tool, source_id: `S${sources.length + at + 1}` }));
      sources.push(...numbered);
      settled.push({
        ...done,
        source_ids: found.length > 0 ? numbered.map((one) => one.source_id) : undefined,
      });
    }
    const [route, planned] = (state.planned ?? []).map(({ outcome }) => outcome);
    const { outcome, content, ...product } = await this.jobs.perform({
      ...{ tenant_id: session_id, session_id, step_id, job, needs, sources, settled },
      ...{ attempt: 1, time_limit_ms: Infinity, must_answer: false, calls_a_phase: 8 },
      ...{ cycles: [], guidance: [], remarks: [], brief: 'brief', mission: MISSION },
      started_by: { key_id: '', name: 'analyst', role: 'analyst' },
      agent_id: route?.kind === 'route' ? route.agent_id : undefined,
      plan: planned?.kind === 'plan' ? { ...PLAN, output: planned.output } : undefined,
      ...more,
    });
    return {
      ...{ step_id, job, needs, outcome, content, settled_at: new Date().toISOString() },
      ...{ sources: product.sources, reasoning: product.plans?.wording?.reasoning },
    };
  }
}

const step = (step_id: string, job: Job, needs: string[] = []): StepDefinition => ({ step_id, job, needs });

export const doneIn = (state: Partial<State>): Done[] => PHASES.flatMap((phase) => state[phase] ?? []);

function outcomeOf<Kind extends Outcome['kind']>(state: State, kind: Kind): OutcomeOf<Kind> {
  return doneIn(state).find(({ outcome }) => outcome.kind === kind)?.outcome as OutcomeOf<Kind>;
}

export function outputOf(state: State, kind: 'plan' | 'write' | 'assemble'): unknown {
  const { output } = outcomeOf(state, kind);
  return doneIn(state).find(({ content }) => output in content)?.content[output];
}

export const plansIn = (state: State) => outputOf(state, 'plan') as Plans;
export const reportIn = (state: State) => outputOf(state, 'assemble') as Report;

const stepsOf = (state: State, kind: Job['kind']): PlanStep[] =>
  findPlan(plansIn(state))?.steps.filter(({ job }) => job.kind === kind) ?? [];
