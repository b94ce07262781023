import { variance } from '../statistics/maths/moments.js';
import { valuesOf, type Series } from './series.js';

/** Writes a series' numbers to as many decimals as its own spread makes meaningful. */
export function figuresFor({ points }: Series) {
  const values = valuesOf(points);
  const spread = Math.sqrt(variance(values)) || Math.abs(values[0] ?? 0) || 1;
  const rounded = (value: number, digits: number) =>
    Number(value.toFixed(Math.min(20, Math.max(0, digits - 1 - Math.floor(Math.log10(spread))))));
  const estimate = (value: number) => rounded(value, spread >= 100 ? 4 : 3);
  return {
    estimate,
    mean: (value: number) => rounded(value, 5),
    range: ([lower, upper]: [number, number]) => `${estimate(lower)} to ${estimate(upper)}`,
  };
}

export const signed = (value: number): string => (value > 0 ? `+${value}` : String(value));

export const percentage = (share: number): number =>
  Number((100 * share).toFixed(Math.abs(share) < 0.01 ? 2 : 1));

/** Such as "+12.5%". Nothing where the base is not positive, since a percentage of it would mislead. */
export const relativeChange = (from: number, to: number): string | undefined =>
  from > 0 && to >= 0 ? `${signed(percentage(to / from - 1))}%` : undefined;

/** Such as "+42 (+10.8%)". */
export function change(from: number, to: number, round: (value: number) => number): string {
  const relative = relativeChange(from, to);
  return signed(round(to - from)) + (relative ? ` (${relative})` : '');
}
