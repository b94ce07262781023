import {
  ANY_STUDY,
  estimateOf,
  findPlan,
  readinessOf,
  type JobOf,
  type Plans,
  type PlanStep,
  type ToolListing,
} from '@warrant/contracts';
import type { JobContext } from '../../job-context.js';

const DONE = {
  purpose: 'Done in the original session, and reused.',
  estimate: { cost_usd: 0, seconds: 0 },
  readiness: 'VERIFIED_HAVE',
} as const;

/** A fork's one plan: its parent's, with what is done marked as done, and the default searches for a new goal. */
export async function inheritedPlans(
  context: JobContext,
  inherit: NonNullable<JobOf<'plan'>['inherit']>,
  tools: ToolListing[],
): Promise<Plans> {
  const { settled } = context.task;
  const plans = await context.read<Plans>(inherit.plan);
  const parent = findPlan(plans, inherit.plan_id);
  if (!parent) throw new Error(`The parent session has no plan ${inherit.plan_id}`);

  const wishes = tools
    .filter(({ id }) => parent.steps.some(({ job }) => job.kind === 'tool' && job.tool === id))
    .map(({ id }) => ({ tool: id }));
  const drafts = inherit.new_goal ? await context.draftCalls(wishes) : [];
  const last = Math.max(
    ...parent.steps.map(({ step_id }) => Number(/^search_(\d+)$/.exec(step_id)?.[1] ?? 0)),
  );
  const added = drafts
    .flatMap(({ calls }) => calls)
    .filter((call) =>
      parent.steps.every(({ job }) => job.kind !== 'tool' || job.signature !== call.job.signature),
    )
    .map((call, index): PlanStep => ({
      step_id: `search_${last + index + 1}`,
      needs: [],
      ...call,
    }));

  const isDone = (step: PlanStep) => settled.some(({ step_id }) => step_id === step.step_id);
  const searches = parent.steps.filter(({ job }) => job.kind === 'tool');
  const rest = parent.steps.filter(({ job }) => job.kind !== 'tool');
  const steps = [
    ...searches,
    ...added,
    ...rest.map((step) => ({ ...step, needs: [...step.needs, ...added.map(({ step_id }) => step_id)] })),
  ].map((step) => (isDone(step) ? { ...step, ...DONE, readiness_detail: undefined } : step));
  return {
    ...plans,
    alternatives: [{ ...parent, steps, estimate: estimateOf(steps), readiness: readinessOf(steps) }],
    recommended: parent.plan_id,
    recommendation_reason: 'It goes on from the original session.',
    // The old criteria were for the old question.
    criteria: inherit.new_goal ? ANY_STUDY : plans.criteria,
  };
}
