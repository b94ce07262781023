import { pOfZ } from './distributions.js';
import { sumOf } from './moments.js';

const spread = (count: number) => (count * (count - 1) * (2 * count + 5)) / 18;

/**
 * By the normal approximation, corrected for ties and continuity. Values are compared only within their run,
 * so one run for each season gives the seasonal test.
 */
export function mannKendall(runs: number[][]): { s: number; p: number } {
  let [s, variance] = [0, 0];
  for (const values of runs) {
    const ties = new Map<number, number>();
    values.forEach((value, index) => {
      for (let earlier = 0; earlier < index; earlier++) s += Math.sign(value - (values[earlier] ?? value));
      ties.set(value, (ties.get(value) ?? 0) + 1);
    });
    variance += spread(values.length) - sumOf([...ties.values()], spread);
  }
  return { s, p: s === 0 ? 1 : pOfZ((Math.abs(s) - 1) / Math.sqrt(variance)) };
}
