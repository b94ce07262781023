import {
  SCORES,
  type DraftSearch,
  type JobOf,
  type Plan,
  type Plans,
  type PlanStep,
  type Rating,
  type StepProduct,
  type ToolListing,
} from '@warrant/contracts';
import { asksForDosingAdvice, looksLikeInjection } from '@warrant/evidence';
import { MOST_SEARCHES, plannerPrompt, type Mission } from '@warrant/missions';
import type { JobContext } from '../job-context.js';

const LIBRARY = 'rag_search';
const WRITING_SECONDS = 60;
const DEFAULT_APPROACH =
  "The mission's default searches, worded from the question. No model is configured, so the report will quote the best sentences that they find.";

interface Proposal {
  description: string;
  searches: { tool: string; query?: string; purpose?: string }[];
  confidence?: Rating;
}

export async function plan(context: JobContext, job: JobOf<'plan'>): Promise<StepProduct> {
  const { task, brief, mission, ports } = context;
  if (asksForDosingAdvice(brief.goal)) {
    const detail =
      'The goal asks what dose to take, which breaks MED-001. Ask what a label or a study says instead.';
    return {
      outcome: { kind: 'blocked', violations: [{ rule_id: 'MED-001', severity: 'critical' }], detail },
    };
  }

  const { tenant_id } = task;
  const listed = (await ports.bus.request('tools.list', { tenant_id })).filter(({ id }) =>
    mission.tools.includes(id),
  );
  const usable = listed.filter(
    ({ configured, outside }) => configured && !(outside && brief.example_library),
  );
  const feedback = job.feedback && (await context.read<string>(job.feedback));
  const proposal = context.usesModel
    ? await askPlanner(context, usable, feedback)
    : defaultProposal(usable, feedback);
  const searches = await ports.bus.request('tools.draft_searches', {
    tenant_id,
    brief: task.brief,
    searches: proposal.searches,
  });

  const chosen = planFrom(proposal, stepsFor(mission, distinct(searches), context.usesModel));
  const plans: Plans = {
    mode: context.usesModel ? 'model' : 'extractive',
    alternatives: [chosen],
    recommended: chosen.plan_id,
    unused: listed
      .filter(({ id }) => !searches.some(({ job: search }) => search.kind === 'tool' && search.tool === id))
      .map(({ id, configured, detail }) => ({
        tool: id,
        configured,
        detail: detail ?? 'The plan had no query for it.',
      })),
  };
  const outlines = plans.alternatives.map(({ plan_id, steps, combined_score, readiness }) => {
    return {
      plan_id,
      combined_score,
      readiness,
      steps: steps.map(({ step_id, job, needs }) => ({ step_id, job, needs })),
    };
  });
  return {
    outcome: { kind: 'plan', output: context.keep(plans), mode: plans.mode },
    plans: { alternatives: outlines, recommended: plans.recommended },
    warnings: looksLikeInjection(brief.goal)
      ? ['The goal holds text that reads like instructions to a model. It was treated as text.']
      : [],
  };
}

/** With nobody to interpret it, feedback is searched for as it stands. */
const defaultProposal = (tools: ToolListing[], feedback?: string): Proposal => ({
  description: DEFAULT_APPROACH,
  searches: [
    ...tools.map(({ id }) => ({ tool: id })),
    ...(feedback ? [{ tool: LIBRARY, query: feedback, purpose: "The reviewer's feedback" }] : []),
  ],
});

async function askPlanner(context: JobContext, tools: ToolListing[], feedback?: string): Promise<Proposal> {
  const { mission, specialist, brief, task } = context;
  const rejected = task.plan && (await context.read<Plans>(task.plan.output));
  const rejectedSearches = (rejected?.alternatives[0]?.steps ?? []).flatMap(({ job, query = '' }) =>
    job.kind === 'tool' ? `${job.tool}: ${query}` : [],
  );
  const { semantic } = await context.recall();
  const revision = feedback ? { searches: rejectedSearches, feedback } : undefined;
  const reply = await context.ask(
    plannerPrompt({ mission, specialist, goal: brief.goal, tools, context: semantic, revision }),
  );

  const searches = reply.searches
    .filter(({ tool }) => tools.some(({ id }) => id === tool))
    .slice(0, MOST_SEARCHES);
  // The user's own words always search the library. A planner that names no usable search gets the defaults.
  const defaults = tools
    .filter(({ id }) => id === LIBRARY || searches.length === 0)
    .map(({ id }) => ({ tool: id }));
  return { description: reply.approach, searches: [...defaults, ...searches], confidence: reply.confidence };
}

const distinct = (searches: DraftSearch[]): DraftSearch[] => [
  ...new Map(searches.map((search) => [JSON.stringify([search.job, search.input]), search])).values(),
];

function stepsFor(mission: Mission, searches: DraftSearch[], withWorkers: boolean): PlanStep[] {
  const searching = searches.map((search, index) => ({
    step_id: `search_${index + 1}`,
    needs: [],
    ...search,
  }));
  const evidence = searching.map(({ step_id }) => step_id);
  const working = (withWorkers ? mission.workers : []).map(({ worker, reads = [] }): PlanStep => ({
    step_id: worker.id,
    job: { kind: 'worker', worker: worker.id },
    needs: [...evidence, ...reads.map(({ id }) => id)],
    purpose: worker.description,
    estimate: { cost_usd: 0, seconds: worker.seconds },
    readiness: 'VERIFIED_HAVE',
  }));
  const writing: PlanStep = {
    step_id: 'write_1',
    job: { kind: 'write' },
    needs: [...evidence, ...working.map(({ step_id }) => step_id)],
    purpose: withWorkers
      ? 'Writes the report, whose every claim is then checked.'
      : 'Quotes the best sentences under each heading.',
    estimate: { cost_usd: 0, seconds: withWorkers ? WRITING_SECONDS : 1 },
    readiness: 'VERIFIED_HAVE',
  };
  return [...searching, ...working, writing];
}

/** Cost and time come from the registries, never from a model. */
function planFrom({ description, confidence }: Proposal, steps: PlanStep[]): Plan {
  const doneAfter = new Map<string, number>();
  for (const { step_id, needs, estimate } of steps) {
    doneAfter.set(step_id, estimate.seconds + Math.max(0, ...needs.map((id) => doneAfter.get(id) ?? 0)));
  }
  const estimate = {
    cost_usd: steps.reduce((sum, step) => sum + step.estimate.cost_usd, 0),
    seconds: Math.max(...doneAfter.values()),
  };

  const searches = steps.filter(({ job }) => job.kind === 'tool');
  const feasibility =
    searches.filter(({ readiness }) => readiness !== 'MISSING').length / Math.max(searches.length, 1);
  const measured =
    0.4 * feasibility + 0.15 * (1 - estimate.cost_usd / 10) + 0.15 * (1 - estimate.seconds / 3600);
  const score = confidence ? measured + 0.3 * SCORES[confidence] : measured / 0.7;
  const unverified = searches.some(({ readiness }) => readiness !== 'VERIFIED_HAVE');
  const readiness = feasibility === 0 ? 'MISSING' : unverified ? 'NEED_Verification' : 'VERIFIED_HAVE';
  return {
    plan_id: 'plan_a',
    description,
    steps,
    estimate,
    readiness,
    combined_score: Math.round(score * 1000) / 1000,
  };
}
