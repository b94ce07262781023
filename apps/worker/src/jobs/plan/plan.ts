import {
  ANY_STUDY,
  CHAT_MISSION,
  outlineOf,
  type CallWish,
  type JobOf,
  type Plan,
  type Plans,
  type StepProduct,
} from '@warrant/contracts';
import { asksForDosingAdvice, looksLikeInjection } from '@warrant/evidence';
import type { JobContext } from '../../job-context.js';
import { audit, BEAM_WIDTH, distinct, type Candidate } from './candidates.js';
import { defaultProposals, LIBRARY } from './defaults.js';
import { inheritedPlans } from './inherit.js';
import { searchLevel } from './tree-of-thoughts.js';

export async function plan(context: JobContext, job: JobOf<'plan'>): Promise<StepProduct> {
  const { brief, mission, usesModel } = context;
  // A clinician may ask. What comes of it still leaves only on a clinician's signature, which a chat cannot get.
  const mayAskForDoses = context.task.started_by.role === 'clinician' && mission.id !== CHAT_MISSION;
  if (!mayAskForDoses && asksForDosingAdvice(brief.goal)) {
    const detail =
      'The goal asks what dose to take, which breaks MED-001. Ask what a label or a study says instead.';
    return {
      outcome: { kind: 'blocked', violations: [{ rule_id: 'MED-001', severity: 'critical' }], detail },
    };
  }
  const only = async (wishes: CallWish[], absent: Plans['not_configured'] = []) => {
    const proposal = { description: mission.purpose, wishes, risks: [], confidence: 'high' as const };
    return offer(context, ranked(context, await audit(context, [proposal]), absent, brief.repeat?.criteria));
  };
  const all = await context.tools();
  const unreached = all.flatMap(({ id, mcp_server, detail }) =>
    usesModel && mcp_server && detail ? { tool: id, detail } : [],
  );
  // Nobody approves a chat's plan, so it holds nothing that leaves the organisation.
  if (mission.id === CHAT_MISSION) return only(usesModel ? [] : [{ tool: LIBRARY }], unreached);

  const tools = all.filter(({ id }) => mission.tools.includes(id));
  const usable = tools.filter(({ configured }) => configured);
  const not_configured = [
    ...tools.flatMap(({ id, detail }) => (detail ? { tool: id, detail } : [])),
    ...unreached,
  ];
  if (job.inherit) return offer(context, await inheritedPlans(context, job.inherit, usable));
  if (mission.tools.length === 0) return only([]);
  if (brief.repeat) {
    const { calls } = brief.repeat;
    return only(
      calls,
      not_configured.filter(({ tool }) => calls.some((call) => call.tool === tool)),
    );
  }
  const feedback = job.feedback && (await context.read<string>(job.feedback));
  if (!usesModel)
    return offer(
      context,
      ranked(context, await audit(context, defaultProposals(context, usable, feedback)), not_configured),
    );

  const { beam, done } = await searchLevel(context, usable, feedback);
  if (!done) return { outcome: { kind: 'turn', output: context.keep(beam), calls: [], on_topic: true } };
  // A reviewer always has three to choose from. The defaults make up the number, behind the model's own.
  const spares = beam.candidates.length < BEAM_WIDTH ? defaultProposals(context, usable) : [];
  const fillers =
    spares.length > 0
      ? await audit(
          context,
          spares.map((spare) => ({ ...spare, confidence: 'low' })),
        )
      : [];
  const candidates = distinct([...beam.candidates, ...fillers]).slice(0, BEAM_WIDTH);
  return offer(context, ranked(context, candidates, not_configured, beam.criteria), beam.reasoning);
}

function ranked(
  context: JobContext,
  candidates: Candidate[],
  not_configured: Plans['not_configured'],
  criteria = ANY_STUDY,
): Plans {
  const alternatives = candidates
    .map((candidate) => candidate.plan)
    // However cheap, a plan that can run no search is never the best.
    .sort(
      (one, other) =>
        Math.sign(other.scores.feasibility) - Math.sign(one.scores.feasibility) ||
        other.combined_score - one.combined_score,
    )
    .map((one, index): Plan => ({ plan_id: `plan_${'abc'.charAt(index)}`, ...one }));
  return {
    mode: context.usesModel ? 'model' : 'extractive',
    alternatives,
    recommended: 'plan_a',
    recommendation_reason: reasonFor(alternatives),
    criteria,
    not_configured,
  };
}

function offer(context: JobContext, plans: Plans, reasoning?: string): StepProduct {
  const planted = looksLikeInjection(context.brief.goal);
  return {
    outcome: { kind: 'plan', output: context.keep(plans), mode: plans.mode },
    plans: {
      alternatives: plans.alternatives.map(outlineOf),
      recommended: plans.recommended,
      wording:
        reasoning === undefined
          ? undefined
          : { reasoning: reasoning.trim() ? context.keep(reasoning) : undefined },
    },
    warnings: planted
      ? ['The goal holds text that reads like instructions to a model. It was treated as text.']
      : [],
  };
}

function reasonFor([best, next]: Plan[]): string {
  if (!best || !next) return 'It is the only plan.';
  const leads = [
    best.scores.feasibility > next.scores.feasibility && 'more of its searches can be run',
    best.scores.confidence > next.scores.confidence && 'it is more likely to find the answer',
    best.estimate.cost_usd < next.estimate.cost_usd && 'it costs less',
    best.estimate.seconds < next.estimate.seconds && 'it is quicker',
  ].filter(Boolean);
  return `It scores ${best.combined_score} against ${next.combined_score} for the next: ${leads.join(', and ') || 'nothing tells them apart, and it came first'}.`;
}
