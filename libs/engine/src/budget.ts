import type { Allowance } from '@warrant/contracts';
import { checkingSteps, isFree, stepsOfKind, type SessionState, type Step } from './state.js';

/** Shares held back for the judges, whose steps do not exist until there is a draft. */
const JUDGES_TO_COME = 2;

export const isStarved = ({ outcome }: Step): boolean =>
  outcome?.kind === 'skipped' && outcome.reason === 'budget_spent';

/** Says which part of the budget is spent, if any is. */
export function budgetSpent({
  charter: { budget },
  usage,
  worked_ms,
  steps,
}: SessionState): string | undefined {
  if (worked_ms >= budget.max_seconds * 1000) return `The budget of ${budget.max_seconds} s was spent.`;
  if (usage.cost_usd >= budget.max_cost_usd) return `The budget of ${budget.max_cost_usd} USD was spent.`;
  if (usage.prompt_tokens + usage.completion_tokens >= budget.max_tokens) {
    return `The budget of ${budget.max_tokens} tokens was spent.`;
  }
  // Research that outgrows its share is left out, and the shares of the writer and the judges still stand.
  return steps.some((step) => isStarved(step) && !['tool', 'review', 'worker'].includes(step.job.kind))
    ? `The budget of ${budget.max_tokens} tokens and ${budget.max_cost_usd} USD could not cover the next step.`
    : undefined;
}

/** A share, for each step still to run, of what is neither spent nor set aside for a running one. */
export function allowanceFor(state: SessionState, step: Step): Allowance | undefined {
  if (isFree(step)) return undefined;
  const { charter, usage, steps } = state;
  const reserved = steps.flatMap(({ allowance }) => allowance ?? []);
  const waiting = steps.filter((one) => one.status === 'waiting' && !isFree(one));
  const toCome = stepsOfKind(state, 'check_rules').length === 0 ? JUDGES_TO_COME : 0;
  // The rules' judge reads every claim at once, where each of the others reads a batch with its sentences.
  const batches = checkingSteps(state).length - 1;
  const partsOf = ({ job }: Step) => (job.kind === 'check_rules' ? Math.max(1, batches / 4) : 1);
  const share = (left: number, sharers: Step[], of: keyof Allowance) =>
    Math.max(
      0,
      reserved.reduce((rest, held) => rest - held[of], left),
    ) /
    ((sharers.reduce((sum, one) => sum + partsOf(one), 0) + toCome) / partsOf(step));

  const cost = share(charter.budget.max_cost_usd - usage.cost_usd, waiting, 'cost_usd');
  const tokensLeft = charter.budget.max_tokens - usage.prompt_tokens - usage.completion_tokens;
  const thinkers = waiting.filter(({ job }) => job.kind !== 'tool');
  return {
    tokens: step.job.kind === 'tool' ? 0 : Math.floor(share(tokensLeft, thinkers, 'tokens')),
    cost_usd: Math.floor(cost * 1e6) / 1e6,
  };
}
