import { isProblem, type Criteria, type ToolListing } from '@warrant/contracts';
import { findPersonalData, givesDosingAdvice } from '@warrant/evidence';
import { MOST_SEARCHES, plannerPrompt, type PlannerReply } from '@warrant/missions';
import type { JobContext } from '../../job-context.js';
import { keepsCodedRules, LiveProse } from '../../live-text.js';
import { ask } from '../../model-call.js';
import { audit, BEAM_WIDTH, prune, searchesOf, type Candidate, type Proposal } from './candidates.js';
import { LIBRARY } from './defaults.js';

const MOST_CHILDREN = 2 * BEAM_WIDTH;
const LONGEST_TEXT = 1_000;

/** The search between two levels. Each level is a task of its own, so a restart loses none. */
export interface Beam {
  reasoning: string;
  criteria: Criteria;
  candidates: Candidate[];
}

const completeIn = ({ candidates }: Beam) => candidates.filter(({ defects }) => defects.length === 0).length;

/** One level of the beam search. It stops early when every plan is complete, or when a level has brought no gain. */
export async function searchLevel(
  context: JobContext,
  tools: ToolListing[],
  feedback?: string,
): Promise<{ beam: Beam; done: boolean }> {
  const { task, mission, specialist } = context;
  const last = task.cycles.at(-1);
  const [before, { semantic }, asked, rejected] = await Promise.all([
    last && context.read<Beam>(last.turn),
    context.recall(),
    context.asked(),
    feedback ? context.approved() : undefined,
  ]);
  const prompt = plannerPrompt({
    ...{ mission, specialist, tools, asked, context: semantic },
    revision: feedback && rejected?.plan ? { searches: searchesOf(rejected.plan), feedback } : undefined,
    beam: before?.candidates.map(({ plan, defects }) => ({ searches: searchesOf(plan), defects })),
  });

  let reply: PlannerReply;
  try {
    reply = await ask(context, prompt, before ? undefined : new LiveProse(context, '$.reasoning'));
  } catch (error) {
    // A deeper level only refines: the plans in hand still stand.
    if (before && isProblem(error, 'model_reply_unusable')) return { beam: before, done: true };
    throw error;
  }
  const children = await audit(
    context,
    reply.plans.slice(0, MOST_CHILDREN).map((plan) => proposalOf(plan, tools, asked.goal)),
  );
  const beam = {
    ...(before ?? firstThoughts(reply)),
    candidates: prune([...(before?.candidates ?? []), ...children]),
  };
  const stalled = before !== undefined && completeIn(beam) <= completeIn(before);
  return { beam, done: completeIn(beam) === BEAM_WIDTH || stalled || task.must_answer };
}

/** A plan is shown before any judge has read it, so its words must keep the coded rules. */
const screened = (text: string) => (keepsCodedRules(text) ? text.slice(0, LONGEST_TEXT).toWellFormed() : '');

/** Personal data from the goal is no news to a viewer, and the audit says that it will not be sent. */
const mayShow = (query: string, goal: string) =>
  !givesDosingAdvice(query) &&
  findPersonalData(query).every(({ start, end }) => goal.includes(query.slice(start, end)));

function firstThoughts({ reasoning, criteria }: PlannerReply): Omit<Beam, 'candidates'> {
  const kept = Object.entries(criteria).map(([name, value]) => [name, screened(value ?? '') || null]);
  return {
    reasoning: keepsCodedRules(reasoning) ? reasoning : '',
    criteria: Object.fromEntries(kept) as Criteria,
  };
}

function proposalOf(
  { approach, searches, other_sources, risks, confidence }: PlannerReply['plans'][number],
  tools: ToolListing[],
  goal: string,
): Proposal {
  const wishes = searches
    .filter(({ tool, query }) => tools.some(({ id }) => id === tool) && mayShow(query, goal))
    .slice(0, MOST_SEARCHES)
    .map(({ tool, query, purpose }) => ({
      tool,
      query: query.slice(0, LONGEST_TEXT),
      purpose: screened(purpose),
    }));
  // The user's own words always search the library. They also stand in when none of a plan's searches is usable.
  const fillsIn = other_sources === 'search' || (searches.length > 0 && wishes.length === 0);
  const defaults = tools
    .filter(({ id }) => id === LIBRARY || (fillsIn && wishes.every(({ tool }) => tool !== id)))
    .map(({ id }) => ({ tool: id }));
  return {
    description: screened(approach),
    wishes: [...defaults, ...wishes],
    risks: risks.slice(0, 5).map(screened).filter(Boolean),
    confidence,
  };
}
