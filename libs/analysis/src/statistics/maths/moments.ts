export const sum = (values: number[]): number => values.reduce((total, value) => total + value, 0);

export const sumOf = <Item>(items: Item[], term: (item: Item, index: number) => number): number =>
  items.reduce((total, item, index) => total + term(item, index), 0);

/** The second pass recovers the digits that the first loses on large values that lie close together. */
export function mean(values: number[]): number {
  const rough = sum(values) / values.length;
  return rough + sumOf(values, (value) => value - rough) / values.length;
}

export function deviations(values: number[]): number[] {
  const centre = mean(values);
  return values.map((value) => value - centre);
}

export const sumOfSquares = (values: number[]): number => sumOf(values, (value) => value * value);

export const variance = (values: number[]): number => sumOfSquares(deviations(values)) / (values.length - 1);

/** Whether a spread is only the rounding error of values of this size. */
export function isNegligible(spread: number, values: number[]): boolean {
  return spread <= 8 * Number.EPSILON * values.reduce((most, value) => Math.max(most, Math.abs(value)), 0);
}

/** Interpolated, as R and Excel do by default. */
export function fiveNumbers(values: number[]) {
  const sorted = Float64Array.from(values).sort();
  const quantile = (share: number) => {
    const position = share * (sorted.length - 1);
    const [below = NaN, above = below] = sorted.subarray(Math.floor(position));
    return below + (position % 1) * (above - below);
  };
  return {
    min: quantile(0),
    q1: quantile(0.25),
    median: quantile(0.5),
    q3: quantile(0.75),
    max: quantile(1),
  };
}
