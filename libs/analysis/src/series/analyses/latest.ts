import { tCritical } from '../../statistics/maths/distributions.js';
import { change, figuresFor } from '../figures.js';
import { FEWEST_FOR_PATTERN, findPattern } from '../maths/pattern.js';
import { slopeOf } from '../maths/slope.js';
import { plot } from '../plot.js';
import type { Result } from '../result.js';
import { endsOf, spanOf, type Point, type Series } from '../series.js';
import { patternMethod, shiftsOf, unjudgedSeason } from './pattern-words.js';

/** Stricter than the usual 5%, since several indicators are looked at every period. */
const FALSE_ALARM = 0.01;
const RECENT = 12;
const SHOWN = 60;
const NONE = '–';

export async function latest(series: Series, signal: AbortSignal): Promise<Result> {
  const { name, title, calendar, points } = series;
  const [[, previous], [, last]] = [endsOf(points.slice(0, -1)), endsOf(points)];
  const { mean, range } = figuresFor(series);
  const { perYear = 1 } = calendar;
  const yearAgo = perYear > 1 ? points.find(({ at }) => at === last.at - Math.round(perYear)) : undefined;

  // The latest value has no say in what is expected of it.
  const before = { ...series, points: points.slice(0, -1) };
  const pattern = before.points.length >= FEWEST_FOR_PATTERN ? await findPattern(before, signal) : undefined;
  const margin = pattern ? tCritical(FALSE_ALARM, pattern.fit.df) : 0;
  const bounds =
    pattern &&
    ((at: number): [number, number] => [pattern.fit.expected(at, -margin), pattern.fit.expected(at, margin)]);
  const usual = bounds?.(last.at);
  const status = !usual
    ? 'not judged'
    : last.value > usual[1]
      ? 'above'
      : last.value < usual[0]
        ? 'below'
        : 'within';
  const unusual = status === 'above' || status === 'below';

  const season = pattern?.fit.shape.season ?? 1;
  const recent = points.slice(-Math.max(RECENT, 2 * season));
  const direction = recent.length >= 5 ? slopeOf(recent, season).direction : undefined;
  const isRecent = ({ at }: { at: number }) => at > last.at - RECENT;
  const shifts = pattern ? shiftsOf(before, pattern).filter(isRecent) : [];
  const odd = pattern?.anomalies.filter(isRecent) ?? [];

  const against = (earlier: Point) =>
    `${change(earlier.value, last.value, mean)} on ${calendar.label(earlier.at)}`;
  const comparison = `In ${calendar.label(last.at)}, ${name} was ${last.value}: ${against(previous)}${yearAgo ? `, and ${against(yearAgo)}` : ''}.`;
  const judgement = usual
    ? `That is ${status} the range expected from its history, ${range(usual)}.`
    : 'There are too few earlier values to say what is usual for it.';
  const shown = points.slice(-SHOWN);
  const flagged = (point: Point) => (point === last ? unusual : pattern?.anomalies.includes(point));
  return {
    parts: {
      Conclusion: [`${comparison} ${judgement}`, ...shifts.map(({ sentence }) => sentence)],
      Latest: [
        {
          columns: [
            'Indicator',
            'Period',
            'Latest',
            'Before',
            'Change',
            'On a year earlier',
            'Expected range',
            'Status',
          ],
          rows: [
            [
              ...[title, calendar.label(last.at), String(last.value), String(previous.value)],
              change(previous.value, last.value, mean),
              yearAgo ? change(yearAgo.value, last.value, mean) : NONE,
              usual ? range(usual) : NONE,
              usual ? `${status} range` : status,
            ],
          ],
        },
      ],
      Trend: [
        direction
          ? `Lately, ${spanOf(calendar, recent)}, ${name} ${direction === 'none' ? 'showed no clear rise or fall' : `was ${direction}`}.`
          : comparison,
        ...odd.map(
          ({ at, value }) =>
            `Earlier, in ${calendar.label(at)}, ${name} was far from its pattern, at ${value}.`,
        ),
      ],
      Cautions: [unjudgedSeason(before)],
      Method: [
        pattern &&
          `${patternMethod(before, pattern)} The expected range is a ${100 - 100 * FALSE_ALARM}% prediction interval, made without the latest value.`,
      ],
    },
    charts: {
      Trend: plot(series, 'Over time', {
        Observed: shown.map((point) => ({ ...point, flagged: flagged(point) })),
        ...(pattern && {
          Expected: shown.map(({ at }) => ({ at, value: pattern.fit.expected(at), interval: bounds?.(at) })),
        }),
      }),
    },
    statistics: {
      period: calendar.label(last.at),
      latest: last.value,
      previous: previous.value,
      year_earlier: yearAgo?.value,
      expected: usual,
      status,
      direction,
    },
  };
}
