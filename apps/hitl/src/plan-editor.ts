import { Injectable } from '@nestjs/common';
import { Bus } from '@warrant/bus';
import {
  estimateOf,
  findPlan,
  outlineOf,
  Problem,
  readinessOf,
  type Decision,
  type Hash,
  type PlanEdits,
  type Plans,
  type PlanStep,
} from '@warrant/contracts';
import { Blobs } from '@warrant/store';

interface Target {
  tenant_id: string;
  session_id: string;
  brief: Hash;
  plans: Hash;
  plan_id?: string;
}

const invalid = (detail: string) => new Problem('invalid_input', detail);

/** Makes a reviewer's changes into a plan of their own, whose queries are checked as the planner's were. */
@Injectable()
export class PlanEditor {
  constructor(
    private readonly blobs: Blobs,
    private readonly bus: Bus,
  ) {}

  async edit(target: Target, { queries, criteria }: PlanEdits): Promise<Decision['edited']> {
    const plans = await this.blobs.get<Plans>(target.tenant_id, target.plans);
    const chosen = findPlan(plans, target.plan_id);
    if (!chosen)
      throw invalid(
        `plan_id: this request offers ${plans.alternatives.map(({ plan_id }) => plan_id).join(', ')}`,
      );
    const searches = chosen.steps.filter(({ job }) => job.kind === 'tool').map(({ step_id }) => step_id);
    if (Object.keys(queries).some((id) => !searches.includes(id)))
      throw invalid(`edits.queries: the searches are ${searches.join(', ')}`);
    if (searches.every((id) => queries[id] === null))
      throw invalid('edits.queries: a plan needs at least one search');

    const kept = chosen.steps
      .filter(({ step_id }) => queries[step_id] !== null)
      .map((step) => ({ ...step, needs: step.needs.filter((id) => queries[id] !== null) }));
    const steps = await Promise.all(kept.map((step) => this.reworded(target, step, queries[step.step_id])));
    const plan = { ...chosen, steps, estimate: estimateOf(steps), readiness: readinessOf(steps) };
    const edited: Plans = {
      ...plans,
      alternatives: [plan],
      recommended: plan.plan_id,
      recommendation_reason: 'A reviewer edited and approved it.',
      criteria: { ...plans.criteria, ...criteria },
    };
    return {
      plan: await this.blobs.put(target.tenant_id, edited, target.session_id),
      outline: outlineOf(plan),
    };
  }

  private async reworded(
    { tenant_id, brief }: Target,
    step: PlanStep,
    query?: string | null,
  ): Promise<PlanStep> {
    const { step_id, job, needs, purpose, input } = step;
    if (typeof query !== 'string' || job.kind !== 'tool') return step;
    const [draft] = await this.bus.request('tools.draft_calls', {
      tenant_id,
      brief,
      wishes: [{ tool: job.tool, query, purpose, depth: input?.max_results as number | undefined }],
    });
    const call = draft?.calls[0];
    const fault = call?.job.outside && call.readiness === 'MISSING' ? call.readiness_detail : draft?.problem;
    if (!call || fault) throw invalid(`edits.queries.${step_id}: ${fault ?? 'is not a query'}`);
    return { step_id, needs, ...call };
  }
}
