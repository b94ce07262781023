import { deviations, mean, sumOf, sumOfSquares, variance } from '../../statistics/maths/moments.js';
import { figure, listed } from '../../wording.js';
import { figuresFor } from '../figures.js';
import type { Result } from '../result.js';
import { endsOf, missingCount, missingPeriods, spanOf, valuesOf, type Series } from '../series.js';

const MOST_LISTED = 600;
const GAPS_NAMED = 6;

/** What every analysis says of its data. */
export function profile(series: Series): Result {
  const { name, calendar, points, account } = series;
  const figures = figuresFor(series);
  const values = valuesOf(points);
  const statistics = { n: values.length, mean: mean(values), sd: Math.sqrt(variance(values)) };
  const centred = deviations(values);
  const carried = sumOf(centred, (value, index) => value * (centred[index - 1] ?? 0)) / sumOfSquares(centred);
  const [lowest, highest] = endsOf(points.toSorted((left, right) => left.value - right.value)).map(
    ({ at, value }) => `${value} (${calendar.label(at)})`,
  );
  const missing = missingCount(points);
  const gaps = missingPeriods(points, GAPS_NAMED).map((at) => calendar.label(at));
  const today = new Date().toISOString().slice(0, 10);
  const [, last] = endsOf(points);
  const isUnderWay =
    calendar.perYear !== undefined &&
    String(calendar.place(last.at)) <= today &&
    today < String(calendar.place(last.at + 1));
  return {
    parts: {
      Cautions: [
        missing > 0 &&
          `Periods with no value of ${name}: ${listed(gaps)}${missing > gaps.length ? ` and ${missing - gaps.length} more` : ''}.`,
        isUnderWay &&
          `The last period of ${name}, ${calendar.label(last.at)}, may not be over. If its value is a total so far, it is too low.`,
      ],
      Data: [
        account.join(' '),
        `The ${values.length} values of ${name} ${spanOf(calendar, points)} have a mean of ${figures.mean(statistics.mean)} and a standard deviation of ${figures.mean(statistics.sd)}, and run from ${lowest ?? ''} to ${highest ?? ''}.` +
          (statistics.sd > 0 ? ` The correlation of each with the one before is ${figure(carried)}.` : ''),
      ],
      Values: [
        points.length <= MOST_LISTED && {
          columns: ['Period', 'Value'],
          rows: points.map(({ at, value }) => [calendar.label(at), String(value)]),
        },
      ],
    },
    charts: {},
    statistics,
  };
}
