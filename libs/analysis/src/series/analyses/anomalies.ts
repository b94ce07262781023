import { counted } from '@warrant/evidence';
import { change, figuresFor } from '../figures.js';
import { FALSE_ALARM, findPattern, mostAnomalies } from '../maths/pattern.js';
import { plot } from '../plot.js';
import type { Result } from '../result.js';
import { spanOf, type Point, type Series } from '../series.js';
import { noShift, patternMethod, patternWords, shiftsOf, unjudgedSeason } from './pattern-words.js';

const NAMED = 3;
const NEAR_MISSES = 3;

export async function anomalies(series: Series, signal: AbortSignal): Promise<Result> {
  const { name, calendar, points } = series;
  const pattern = await findPattern(series, signal);
  const { fit, threshold } = pattern;
  const { estimate, range } = figuresFor(series);
  const bounds = (at: number): [number, number] => [
    fit.expected(at, -threshold),
    fit.expected(at, threshold),
  ];
  const judged = ({ at, value }: Point) => ({
    period: calendar.label(at),
    value,
    expected: fit.expected(at),
    usual: bounds(at),
  });
  const distance = ({ at, value }: Point) =>
    Math.abs(fit.shape.scale.to(value) - fit.shape.scale.to(fit.expected(at)));
  const furthest = (among: Point[]) => among.toSorted((left, right) => distance(right) - distance(left));
  const found = furthest(pattern.anomalies).map(judged);
  const ordinary = furthest(fit.points).slice(0, NEAR_MISSES).map(judged);
  const grid = (rows: typeof found) => ({
    columns: ['Period', 'Observed', 'Expected', 'Usual range', 'Difference'],
    rows: rows.map(({ period, value, expected, usual }) => [
      period,
      String(value),
      String(estimate(expected)),
      range(usual),
      change(expected, value, estimate),
    ]),
  });

  const shifts = shiftsOf(series, pattern);
  const count =
    found.length === 0
      ? 'none is an anomaly'
      : found.length === 1
        ? '1 is an anomaly'
        : `${found.length} are anomalies`;
  return {
    parts: {
      Conclusion: [
        `Of the ${points.length} values of ${name} ${spanOf(calendar, points)}, ${count} against its pattern, which is ${patternWords(series, pattern)}.`,
        ...found
          .slice(0, NAMED)
          .map(
            ({ period, value, expected, usual }) =>
              `In ${period}, ${name} was unusually ${value > expected ? 'high' : 'low'}: ${value}, where ${estimate(expected)} was expected (usual range ${range(usual)}).`,
          ),
        ...shifts.map(({ sentence }) => sentence),
      ],
      Anomalies:
        found.length > 0
          ? [
              `The pattern of ${name} does not explain ${counted(found.length, 'value')}, listed with the furthest first.`,
              grid(found),
            ]
          : [`No value of ${name} is far enough from its pattern to be an anomaly.`],
      'Furthest from the pattern': [
        `Among the values of ${name} that were not flagged, these come nearest to it.`,
        grid(ordinary),
      ],
      Shifts: shifts.length > 0 ? shifts.map(({ sentence }) => sentence) : [noShift(series)],
      Cautions: [
        `An anomaly in ${name} is a value to look into: the figures cannot tell a real event from an error in the data.`,
        found.length === mostAnomalies(points) &&
          `The search of ${name} stops at ${found.length} anomalies, so there may be more.`,
        unjudgedSeason(series),
        points.length < 30 &&
          `With only ${points.length} values of ${name}, a moderate anomaly can be missed.`,
      ],
      Method: [
        patternMethod(series, pattern),
        `Each value of ${name} was compared with what the others predict for it, by the generalised extreme studentised deviate test. The usual range is ${threshold.toFixed(1)} standard errors either way, which would give a series with no anomaly a ${100 * FALSE_ALARM}% chance of any flag if its pattern were known. The pattern is estimated, so the real chance is higher, most of all in a short series.`,
      ],
    },
    charts: {
      Anomalies: plot(series, 'Anomalies', {
        Observed: points.map((point) => ({ ...point, flagged: pattern.anomalies.includes(point) })),
        Expected: points.map(({ at }) => ({ at, value: fit.expected(at), interval: bounds(at) })),
      }),
    },
    statistics: {
      anomalies: found,
      shifts: shifts.map(({ statistics }) => statistics),
      season: fit.shape.season,
    },
  };
}
