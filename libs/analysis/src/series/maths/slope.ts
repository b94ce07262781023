import { around, tCritical95 } from '../../statistics/maths/distributions.js';
import { mannKendall } from '../../statistics/maths/mann-kendall.js';
import { deviations, sumOf, sumOfSquares } from '../../statistics/maths/moments.js';
import { valuesOf, type Point } from '../series.js';

/**
 * The least-squares change a period, comparing like season with like. Its interval is Newey and West's, which allows
 * for runs in the residuals, unless the ordinary one is wider. A direction needs both it and the rank test.
 */
export function slopeOf(points: Point[], season: number) {
  const runs = Array.from({ length: season }, (_, phase) =>
    points.filter(({ at }) => season === 1 || at % season === phase),
  );
  const centred = runs
    .flatMap((run) => {
      const [times, values] = [deviations(run.map(({ at }) => at)), deviations(valuesOf(run))];
      return run.map(({ at }, index) => ({ at, time: times[index] ?? 0, value: values[index] ?? 0 }));
    })
    .sort((left, right) => left.at - right.at);
  const spread = sumOfSquares(centred.map(({ time }) => time));
  const slope = sumOf(centred, ({ time, value }) => time * value) / spread;

  const residuals = centred.map(({ time, value }) => value - slope * time);
  const scores = centred.map(({ time }, index) => time * (residuals[index] ?? 0));
  const lags = Math.floor(4 * (points.length / 100) ** (2 / 9));
  let longRun = sumOfSquares(scores);
  for (let lag = 1; lag <= lags; lag++)
    longRun +=
      2 * (1 - lag / (lags + 1)) * sumOf(scores, (score, index) => score * (scores[index - lag] ?? 0));
  const df = points.length - season - 1;
  const variance = Math.max((longRun * points.length) / spread, sumOfSquares(residuals)) / (df * spread);
  const ci = around(slope, tCritical95(df) * Math.sqrt(variance));

  const { s, p } = mannKendall(runs.map(valuesOf));
  // Four values cannot reach significance by rank, however straight their line.
  const agrees = (sign: number) => Math.sign(s) === sign && (p < 0.05 || points.length < 5);
  const direction = ci[0] > 0 && agrees(1) ? 'rising' : ci[1] < 0 && agrees(-1) ? 'falling' : 'none';
  return { slope, ci, kendall_s: s, p, direction } as const;
}
