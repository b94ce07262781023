import { z } from 'zod';
import { invalid } from '../../local-tool.js';
import { figure, pValue } from '../../wording.js';
import { requireAtLeast } from '../data/dataset.js';
import { readSeries, seriesInput, spanOf } from '../data/series.js';
import { deviations, mean, sumOfSquares } from '../maths/moments.js';
import { defineMethod } from '../method.js';

const SHORTEST_SEGMENT = 2;
const SHUFFLES = 999;

export const changePoint = defineMethod({
  name: 'change_point',
  description: "The likeliest single shift in a series' mean, and whether chance could explain it",
  input: seriesInput,
  output: {
    last_before: z.string(),
    first_after: z.string(),
    observations_before: z.int(),
    mean_before: z.number(),
    mean_after: z.number(),
    rss_no_break: z.number(),
    rss_one_break: z.number(),
    p: z.number(),
  },
  run(input, data) {
    const series = readSeries(data, input);
    const { name, points } = series;
    requireAtLeast(6, points, 'values');
    const values = points.map(({ value }) => value);
    const centred = deviations(values);
    const rss_no_break = sumOfSquares(centred);
    if (rss_no_break === 0) throw invalid(`The series ${name} does not vary, so it has no change point.`);

    const { size, gain } = bestSplit(centred);
    const p = shuffledP(centred, gain);
    const [last_before = '', first_after = ''] = points.slice(size - 1).map(({ label }) => label);
    const [mean_before, mean_after] = [mean(values.slice(0, size)), mean(values.slice(size))];
    return {
      title: `Change point in ${name}`,
      sentences: [
        `By least squares, the likeliest single shift in ${spanOf(series)} comes after ${last_before}, where the mean goes from ${figure(mean_before)} to ${figure(mean_after)}; it is ${p < 0.05 ? '' : 'not '}significant in a test of ${SHUFFLES} permutations (${pValue(p)}).`,
        'The test takes the values as independent, so a steady trend or a seasonal pattern can also appear as a shift.',
      ],
      fields: {
        last_before,
        first_after,
        observations_before: size,
        mean_before,
        mean_after,
        rss_no_break,
        rss_one_break: Math.max(0, rss_no_break - gain),
        p,
      },
    };
  },
});

/** `gain` is how far the split lowers the sum of squares. */
function bestSplit(centred: number[]): { size: number; gain: number } {
  const n = centred.length;
  let best = { size: SHORTEST_SEGMENT, gain: 0 };
  for (let size = 1, total = 0; size <= n - SHORTEST_SEGMENT; size++) {
    total += centred[size - 1] ?? 0;
    const gain = (total * total * n) / (size * (n - size));
    if (size >= SHORTEST_SEGMENT && gain > best.gain) best = { size, gain };
  }
  return best;
}

/** The seed is fixed, so that the same data always give the same p. */
function shuffledP(centred: number[], observedGain: number): number {
  const shuffled = [...centred];
  let seed = 1;
  let asLarge = 1;
  for (let round = 0; round < SHUFFLES; round++) {
    for (let index = shuffled.length - 1; index > 0; index--) {
      seed = (Math.imul(seed, 1_664_525) + 1_013_904_223) >>> 0;
      const other = Math.floor((seed / 2 ** 32) * (index + 1));
      const moved = shuffled[index] ?? 0;
      shuffled[index] = shuffled[other] ?? 0;
      shuffled[other] = moved;
    }
    if (bestSplit(shuffled).gain >= observedGain * (1 - 1e-9)) asLarge++;
  }
  return asLarge / (SHUFFLES + 1);
}
