import { z } from 'zod';
import type { Mode } from './report.js';
import type { PlanOutline, Readiness, StepDefinition, ToolJob } from './step.js';
import type { Estimate } from './tool.js';

export const Criteria = z.object({
  population: z.string().nullable(),
  intervention: z.string().nullable(),
  comparator: z.string().nullable(),
  outcome: z.string().nullable(),
});
export type Criteria = z.infer<typeof Criteria>;

export const ANY_STUDY: Criteria = { population: null, intervention: null, comparator: null, outcome: null };

export interface PlanStep extends StepDefinition {
  purpose: string;
  estimate: Estimate;
  readiness: Readiness;
  /** Why it is not `VERIFIED_HAVE`. */
  readiness_detail?: string;
  /** For a tool step: its query in words, and exactly what will be sent. */
  query?: string;
  input?: Record<string, unknown>;
  /** Its query is in the words of the tenant's documents, so no model that writes outside queries is shown it. */
  private?: boolean;
}

/** A tool call that has been checked against the tool's definition, and not yet run. */
export interface DraftCall extends Omit<PlanStep, 'step_id' | 'needs'> {
  job: ToolJob;
  query: string;
  input: Record<string, unknown>;
}

export interface Plan extends PlanOutline {
  steps: PlanStep[];
  description: string;
  /** From the registries of tools, workers and prices; never from a model. */
  estimate: Estimate;
  risks: string[];
  scores: { feasibility: number; confidence: number };
}

/** The plans in full, as a person sees them, the recommended one first. Kept as a blob. */
export interface Plans {
  mode: Mode;
  alternatives: Plan[];
  recommended: string;
  recommendation_reason: string;
  /** Which studies count. Every worker and the writer are held to them. */
  criteria: Criteria;
  /** The mission's tools that this installation cannot use, and why. */
  not_configured: { tool: string; detail: string }[];
}

export const findPlan = ({ alternatives, recommended }: Plans, plan_id = recommended): Plan | undefined =>
  alternatives.find((plan) => plan.plan_id === plan_id);

/** All that the engine needs to know of a plan, and all of it that goes in the log. */
export const outlineOf = ({ plan_id, steps, combined_score, readiness }: Plan): PlanOutline => ({
  plan_id,
  combined_score,
  readiness,
  steps: steps.map(({ step_id, job, needs }) => ({ step_id, job, needs })),
});

/** A step in full: from the plan if it was planned, and from its own blob if a model asked for it. */
export async function stepInFull(
  step: StepDefinition,
  plan: Plan | undefined,
  read: (hash: string) => Promise<DraftCall>,
): Promise<PlanStep | undefined> {
  const { step_id, job, needs } = step;
  if (job.kind === 'tool' && job.request) return { ...(await read(job.request)), step_id, job, needs };
  return plan?.steps.find((planned) => planned.step_id === step_id);
}

/** The sum of the steps' costs, and the time along their longest chain. Steps come after those that they need. */
export function estimateOf(steps: PlanStep[]): Estimate {
  const doneAfter = new Map<string, number>();
  for (const { step_id, needs, estimate } of steps) {
    doneAfter.set(step_id, estimate.seconds + Math.max(0, ...needs.map((id) => doneAfter.get(id) ?? 0)));
  }
  const cost_usd = steps.reduce((sum, { estimate }) => sum + estimate.cost_usd, 0);
  return { cost_usd: Math.round(cost_usd * 1000) / 1000, seconds: Math.max(0, ...doneAfter.values()) };
}

export function readinessOf(steps: PlanStep[]): Readiness {
  const searches = steps.filter(({ job }) => job.kind === 'tool').map(({ readiness }) => readiness);
  if (searches.every((readiness) => readiness === 'VERIFIED_HAVE')) return 'VERIFIED_HAVE';
  return searches.every((readiness) => readiness === 'MISSING') ? 'MISSING' : 'NEED_Verification';
}

/** What the planner said of its plans, as against what they do. */
export const wordingOf = ({ alternatives, criteria }: Plans): string[] => [
  ...Object.values(criteria).flatMap((criterion) => criterion ?? []),
  ...alternatives.flatMap(({ description, risks, steps }) => [
    description,
    ...risks,
    ...steps.flatMap(({ job, purpose }) => (job.kind === 'tool' ? purpose : [])),
  ]),
];

export const withoutWording = (plans: Plans): Plans => ({
  ...plans,
  criteria: ANY_STUDY,
  alternatives: plans.alternatives.map((plan) => ({
    ...plan,
    description: "The planner's wording broke a rule, and is withheld.",
    risks: [],
    steps: plan.steps.map((step) => (step.job.kind === 'tool' ? { ...step, purpose: '' } : step)),
  })),
});
