// The sums behind a decision. `scores[option][criterion]` runs from 1 to 5, and higher is better.

export type Scores = (number | undefined)[][];

/** A score with no evidence counts as the worst, so that knowing less never helps an option. */
export const WORST = 1;
export const BEST = 5;

const exact = (value: number) => Math.round(value * 1e9) / 1e9;
const sum = (values: number[]) => values.reduce((total, value) => total + value, 0);

export const shares = (weights: number[]): number[] => weights.map((weight) => weight / sum(weights));

export const totalOf = (row: Scores[number], weights: number[], unknown = WORST): number =>
  exact(sum(shares(weights).map((share, criterion) => share * (row[criterion] ?? unknown))));

/** Equal totals share a rank. */
export const ranksOf = (totals: number[]): number[] =>
  totals.map((total) => 1 + totals.filter((other) => other > total).length);

export interface Crossing {
  /** The criterion's share of the weight, from 0 to 1, past which `rises` passes `falls`. */
  at: number;
  rises: number;
  falls: number;
}

/** Where two options change places as one weight moves and the others keep their proportions. The nearest come first. */
export function crossings(scores: Scores, weights: number[], criterion: number): Crossing[] {
  const others = weights.map((weight, index) => (index === criterion ? 0 : weight));
  if (sum(others) === 0) return [];
  const now = shares(weights)[criterion] ?? 0;
  const lines = scores.map((row, option) => {
    const start = totalOf(row, others);
    return { option, start, slope: (row[criterion] ?? WORST) - start, total: totalOf(row, weights) };
  });
  return lines
    .flatMap((ahead) =>
      lines.flatMap((behind) => {
        const at = exact((behind.start - ahead.start) / (ahead.slope - behind.slope));
        const isReal = ahead.total > behind.total && at > 1e-6 && at < 1 - 1e-6;
        return isReal ? { at, rises: behind.option, falls: ahead.option } : [];
      }),
    )
    .sort((one, other) => Math.abs(one.at - now) - Math.abs(other.at - now));
}

/** At least as good on everything and better on something, whatever the missing scores would have been. */
export function dominates(one: Scores[number], other: Scores[number]): boolean {
  const margins = one.map((score, criterion) => (score ?? WORST) - (other[criterion] ?? BEST));
  return margins.every((margin) => margin >= 0) && margins.some((margin) => margin > 0);
}

/** For each option, the most by which it falls short of the best one in any scenario. */
export function worstRegrets(scores: Scores): number[] {
  const best = (scenario: number) => Math.max(...scores.map((row) => row[scenario] ?? WORST));
  return scores.map((row) => Math.max(0, ...row.map((score, scenario) => best(scenario) - (score ?? WORST))));
}
