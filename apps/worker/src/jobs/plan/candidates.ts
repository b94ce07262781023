import {
  estimateOf,
  readinessOf,
  SCORES,
  type CallWish,
  type Plan,
  type PlanStep,
  type Rating,
} from '@warrant/contracts';
import type { JobContext } from '../../job-context.js';
import { stepsFor } from './steps.js';

export const BEAM_WIDTH = 3;

/** An idea for a plan, from a model or from the mission's defaults. */
export interface Proposal {
  description: string;
  wishes: CallWish[];
  risks: string[];
  confidence: Rating;
  /** It leaves out even the mission's own outside calls. */
  isPrivate?: boolean;
}

/** A node of the tree: a proposal after its audit. With no defects it is complete, and is not expanded. */
export interface Candidate {
  plan: Omit<Plan, 'plan_id'>;
  defects: string[];
}

/** Code checks every search against its tool, the library and the outbound screen. Nothing is run. */
export async function audit(context: JobContext, proposals: Proposal[]): Promise<Candidate[]> {
  const given = await context.given();
  const required = context.brief.repeat ? [] : (context.mission.calls?.(given) ?? []);
  const drafts = await context.draftCalls([...required, ...proposals.flatMap((proposal) => proposal.wishes)]);
  const isPrivate = context.mission.inputs.some(({ reads }) => reads) || undefined;
  const fixed = drafts
    .splice(0, required.length)
    .flatMap(({ calls }) => calls.map((call) => (call.job.outside ? call : { ...call, private: isPrivate })));

  return proposals.map((proposal) => {
    const own = drafts.splice(0, proposal.wishes.length);
    const proposed = own.flatMap((draft) => draft.calls);
    const needed = fixed.filter(
      ({ job }) => !(job.outside && (proposal.isPrivate ?? context.brief.example_library)),
    );
    const calls = [...new Map([...proposed, ...needed].map((call) => [call.job.signature, call])).values()];
    const defects = [
      ...own.flatMap(({ problem }, index) =>
        problem ? `${proposal.wishes[index]?.tool ?? ''}: ${problem}` : [],
      ),
      ...proposed.flatMap(({ job, readiness, readiness_detail = '' }) =>
        job.outside && readiness === 'MISSING' ? `${job.tool}: ${readiness_detail}` : [],
      ),
    ];
    return { plan: planFrom(proposal, stepsFor(context, given, calls)), defects };
  });
}

/** Keeps the best few that really differ: complete ones first, then by score. */
export function prune(candidates: Candidate[]): Candidate[] {
  const ranked = candidates.toSorted(
    (one, other) =>
      Math.sign(one.defects.length) - Math.sign(other.defects.length) ||
      other.plan.combined_score - one.plan.combined_score,
  );
  return distinct(ranked).slice(0, BEAM_WIDTH);
}

export function distinct(candidates: Candidate[]): Candidate[] {
  const keyOf = ({ plan }: Candidate) =>
    plan.steps
      .flatMap(({ job }) => (job.kind === 'tool' ? job.signature : []))
      .sort()
      .join();
  const keys = candidates.map(keyOf);
  return candidates.filter((candidate, index) => keys.indexOf(keyOf(candidate)) === index);
}

export const searchesOf = ({ steps }: Pick<Plan, 'steps'>): string[] =>
  steps.flatMap(({ job, query = '', ...step }) =>
    job.kind === 'tool' && !step.private ? `${job.tool}: ${query}` : [],
  );

function planFrom({ description, risks, confidence }: Proposal, steps: PlanStep[]): Candidate['plan'] {
  const estimate = estimateOf(steps);
  const searches = steps.filter(({ job }) => job.kind === 'tool');
  const scores = {
    feasibility:
      searches.filter(({ readiness }) => readiness !== 'MISSING').length / Math.max(searches.length, 1),
    confidence: SCORES[confidence],
  };
  const score =
    0.4 * scores.feasibility +
    0.3 * scores.confidence +
    0.15 * (1 - estimate.cost_usd / 10) +
    0.15 * (1 - estimate.seconds / 3600);
  const found = searches.flatMap(
    ({ readiness, readiness_detail }) => (readiness === 'MISSING' && readiness_detail) || [],
  );
  return {
    ...{ description, steps, estimate, scores, risks: [...new Set([...risks, ...found])] },
    readiness: readinessOf(steps),
    combined_score: Math.round(score * 1000) / 1000,
  };
}
