import { around, exponentiated, Z_95, type Interval } from './distributions.js';

/** A 2×2 table: `a` and `b` with and without the event in one group, `c` and `d` in the other. */
export interface Fourfold {
  a: number;
  b: number;
  c: number;
  d: number;
}

export type Ratio = 'risk_ratio' | 'odds_ratio';

/** On the log scale, for a ratio. */
export interface Effect {
  estimate: number;
  variance: number;
}

export const hasZeroCell = ({ a, b, c, d }: Fourfold): boolean => [a, b, c, d].includes(0);

/** With no events at all, or (for odds) nothing but events, a table says nothing about the ratio. */
export const isUninformative = (ratio: Ratio, { a, b, c, d }: Fourfold): boolean =>
  a + c === 0 || (ratio === 'odds_ratio' && b + d === 0);

/** Adds 0.5 to each cell of a table that has a zero. */
export function logRatio(ratio: Ratio, table: Fourfold): Effect {
  const added = hasZeroCell(table) ? 0.5 : 0;
  const [a, b, c, d] = [table.a + added, table.b + added, table.c + added, table.d + added];
  return ratio === 'risk_ratio'
    ? { estimate: Math.log(a / (a + b) / (c / (c + d))), variance: 1 / a - 1 / (a + b) + 1 / c - 1 / (c + d) }
    : { estimate: Math.log((a * d) / (b * c)), variance: 1 / a + 1 / b + 1 / c + 1 / d };
}

export const waldInterval = ({ estimate, variance }: Effect): Interval =>
  around(estimate, Z_95 * Math.sqrt(variance));

export function asRatio(effect: Effect): { ratio: number; ci: Interval } {
  return { ratio: Math.exp(effect.estimate), ci: exponentiated(waldInterval(effect)) };
}
