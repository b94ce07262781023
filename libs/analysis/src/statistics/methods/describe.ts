import { z } from 'zod';
import { confidence, figure, range } from '../../wording.js';
import { numbersOrColumn, requireAtLeast } from '../data/dataset.js';
import { around, tCritical95 } from '../maths/distributions.js';
import { deviations, fiveNumbers, mean, sumOf, sumOfSquares, variance } from '../maths/moments.js';
import { defineMethod, interval } from '../method.js';

export const describe = defineMethod({
  name: 'describe',
  description: 'The mean, spread and quartiles of one list of numbers',
  input: { values: numbersOrColumn },
  output: {
    n: z.int(),
    mean: z.number(),
    sd: z.number(),
    ci: interval,
    min: z.number(),
    q1: z.number(),
    median: z.number(),
    q3: z.number(),
    max: z.number(),
    autocorrelation_lag1: z.number().nullable(),
  },
  run(input, data) {
    const column = data.numbers('values', input.values);
    const values = data.values(column);
    requireAtLeast(2, values, 'values');
    const [n, centre, sd] = [values.length, mean(values), Math.sqrt(variance(values))];
    const ci = around(centre, (tCritical95(n - 1) * sd) / Math.sqrt(n));
    const order = fiveNumbers(values);
    return {
      title: `Summary statistics of ${column.name}`,
      sentences: [
        `The mean of ${column.name} (n = ${n}) is ${figure(centre)} (${confidence(ci)}), with a sample standard deviation of ${figure(sd)}.`,
        `The median of ${column.name} (n = ${n}) is ${figure(order.median)}, with an interquartile range of ${range([order.q1, order.q3])} and a range of ${order.min} to ${order.max}.`,
      ],
      fields: {
        n,
        mean: centre,
        sd,
        ci,
        ...order,
        autocorrelation_lag1: sd > 0 ? autocorrelation(values) : null,
      },
    };
  },
});

function autocorrelation(values: number[]): number {
  const centred = deviations(values);
  return sumOf(centred, (value, index) => value * (centred[index + 1] ?? 0)) / sumOfSquares(centred);
}
