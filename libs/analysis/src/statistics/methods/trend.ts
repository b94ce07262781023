import { z } from 'zod';
import { confidence, figure, pValue } from '../../wording.js';
import { requireAtLeast } from '../data/dataset.js';
import { readSeries, seriesInput, spanOf } from '../data/series.js';
import { pOfZ } from '../maths/distributions.js';
import { leastSquares } from '../maths/least-squares.js';
import { sumOf } from '../maths/moments.js';
import { defineMethod, interval } from '../method.js';

export const trend = defineMethod({
  name: 'trend',
  description: 'The least-squares slope of a series, and the Mann-Kendall test of whether it rises or falls',
  input: seriesInput,
  output: {
    n: z.int(),
    slope: z.number(),
    ci: interval,
    per: z.string(),
    kendall_s: z.number(),
    p: z.number(),
    direction: z.enum(['rising', 'falling', 'none']),
  },
  async run(input, data) {
    const series = readSeries(data, input);
    const { name, points, unit } = series;
    requireAtLeast(4, points, 'values');
    const values = points.map(({ value }) => value);
    const fit = await leastSquares(values, [{ name: 'time', values: points.map(({ time }) => time) }], true);
    const { estimate: slope, ci } = fit.slopes[0];
    const { s, p } = mannKendall(values);
    const direction = p >= 0.05 ? 'none' : s > 0 ? 'rising' : 'falling';
    return {
      title: `Trend in ${name}`,
      sentences: [
        `The least-squares slope of ${spanOf(series)} is ${figure(slope)} per ${unit} (${confidence(ci)}).`,
        `The Mann-Kendall test finds ${direction === 'none' ? 'no significant' : `a ${direction}`} trend in ${spanOf(series)} (S = ${s}, ${pValue(p)}).`,
        'The interval and the test take the values as independent, so a seasonal or autocorrelated series makes them too confident.',
      ],
      fields: { n: values.length, slope, ci, per: unit, kendall_s: s, p, direction } as const,
    };
  },
});

/** By the normal approximation, corrected for ties and continuity. */
function mannKendall(values: number[]): { s: number; p: number } {
  let s = 0;
  const ties = new Map<number, number>();
  values.forEach((value, index) => {
    for (let earlier = 0; earlier < index; earlier++) s += Math.sign(value - (values[earlier] ?? value));
    ties.set(value, (ties.get(value) ?? 0) + 1);
  });
  const spread = (count: number) => (count * (count - 1) * (2 * count + 5)) / 18;
  const variance = spread(values.length) - sumOf([...ties.values()], spread);
  return { s, p: s === 0 ? 1 : pOfZ((Math.abs(s) - 1) / Math.sqrt(variance)) };
}
