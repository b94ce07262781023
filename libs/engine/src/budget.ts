import type { SessionState } from './state.js';

/** Says which part of the budget is spent, if any is. */
export function budgetSpent({ charter: { budget }, usage, worked_ms }: SessionState): string | undefined {
  if (usage.prompt_tokens + usage.completion_tokens >= budget.max_tokens) {
    return `The budget of ${budget.max_tokens} tokens was spent.`;
  }
  if (worked_ms >= budget.max_seconds * 1000) return `The budget of ${budget.max_seconds} s was spent.`;
  return undefined;
}
