import { z } from 'zod';
import { confidence, figure, pValue } from '../../wording.js';
import { requireAtLeast } from '../data/dataset.js';
import { readSeries, seriesInput, spanOf } from '../data/series.js';
import { leastSquares } from '../maths/least-squares.js';
import { mannKendall } from '../maths/mann-kendall.js';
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
    const { s, p } = mannKendall([values]);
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
