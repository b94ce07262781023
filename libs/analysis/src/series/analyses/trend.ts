import { mean } from '../../statistics/maths/moments.js';
import { confidence, figure, pValue } from '../../wording.js';
import { change, figuresFor, percentage, signed } from '../figures.js';
import { FEWEST_FOR_PATTERN, findPattern, type Pattern } from '../maths/pattern.js';
import { slopeOf } from '../maths/slope.js';
import { plot } from '../plot.js';
import type { Content, Result } from '../result.js';
import { endsOf, isEvenlyTimed, periods, spanOf, valuesOf, type Point, type Series } from '../series.js';
import {
  anomalyCaution,
  noShift,
  patternMethod,
  seasonWords,
  shiftsOf,
  unjudgedSeason,
} from './pattern-words.js';

const MOST_STRETCHES = 12;
const FEWEST_RECENT = 6;

export async function trend(series: Series, signal: AbortSignal): Promise<Result> {
  const { name, calendar, points } = series;
  const pattern = points.length >= FEWEST_FOR_PATTERN ? await findPattern(series, signal) : undefined;
  const season = pattern?.fit.shape.season ?? 1;
  const whole = trendOver(series, points, season);
  const recentCount = Math.max(FEWEST_RECENT, 2 * season, season * Math.round(points.length / (3 * season)));
  const recent =
    1.5 * recentCount <= points.length ? trendOver(series, points.slice(-recentCount), season) : undefined;
  const shifts = pattern ? shiftsOf(series, pattern) : [];
  const isStepped = shifts.length > 0 && pattern?.fit.shape.pieces === 0;
  const rate = !isStepped && whole.statistics.direction !== 'none' && growth(series, season);
  const cycle = pattern && seasonWords(series, pattern);
  const [first, last] = endsOf(points);
  return {
    parts: {
      Conclusion: [
        whole.sentence,
        pattern?.fit.shape.scale.name === 'log' && rate,
        isStepped && `The change in ${name} is better described as a step than as a steady trend.`,
        ...shifts.map(({ sentence }) => sentence),
        recent && recent.statistics.direction !== whole.statistics.direction && recent.sentence,
        season > 1 && cycle,
      ],
      Trend: [
        `In ${calendar.label(last.at)}, ${name} was ${last.value}, against ${first.value} in ${calendar.label(first.at)}.`,
        whole.sentence,
        rate,
        `The ${season > 1 ? 'seasonal ' : ''}Mann-Kendall test of ${name} gives S = ${whole.statistics.kendall_s} (${pValue(whole.statistics.p)}).`,
        recent?.sentence,
      ],
      'Period by period': stretches(series),
      Shifts: shifts.length > 0 ? shifts.map(({ sentence }) => sentence) : [pattern && noShift(series)],
      Season: [cycle],
      Cautions: [
        `A trend in ${name} describes the past. It shows no cause, and need not go on.`,
        (pattern?.fit.shape.pieces ?? 0) > 1 &&
          `The trend of ${name} bends, so one slope is only an average over the span.`,
        pattern
          ? anomalyCaution(series, pattern)
          : `With only ${points.length} values of ${name}, no season, shift or anomaly was looked for.`,
        unjudgedSeason(series),
      ],
      Method: [
        `The slope of ${name} is by least squares${season > 1 ? ', comparing like season with like' : ''}, with a Newey-West interval that allows for autocorrelation. A rise or fall is reported only where the Mann-Kendall test agrees.`,
        pattern && patternMethod(series, pattern),
      ],
    },
    charts: {
      Trend: plot(series, 'Trend', {
        Observed: points,
        ...(pattern && { Trend: underlying(points, pattern) }),
      }),
    },
    statistics: {
      ...whole.statistics,
      recent: recent?.statistics,
      season,
      shifts: shifts.map(({ statistics }) => statistics),
    },
  };
}

/** A series that spans years changes by the year, whatever its periods. */
function paceOf({ calendar: { perYear, unit }, points }: Series) {
  const [first, last] = endsOf(points);
  return perYear && last.at - first.at + 1 >= 2 * perYear
    ? { per: 'year', periods: perYear }
    : { per: unit, periods: 1 };
}

function trendOver(series: Series, points: Point[], season: number) {
  const { name, calendar } = series;
  const pace = paceOf(series);
  const {
    slope: step,
    ci: [lower, upper],
    ...test
  } = slopeOf(points, season);
  const slope = step * pace.periods;
  const ci: [number, number] = [lower * pace.periods, upper * pace.periods];
  const opening = spanOf(calendar, points).replace('from', 'From');
  const size = test.direction === 'falling' ? confidence([-ci[1], -ci[0]]) : confidence(ci);
  const each = pace.periods > 1 ? `, which is ${figure(Math.abs(step))} per ${calendar.unit}` : '';
  const sentence =
    test.direction === 'none'
      ? `${opening}, ${name} showed no clear rise or fall: its slope was ${figure(slope)} per ${pace.per} (${size}).`
      : `${opening}, ${name} ${test.direction === 'rising' ? 'rose' : 'fell'} on average by ${figure(Math.abs(slope))} per ${pace.per} (${size})${each}.`;
  return { sentence, statistics: { slope, ci, per: pace.per, ...test } };
}

function growth(series: Series, season: number): Content {
  const { name, points, calendar } = series;
  if (!calendar.perYear || points.some(({ value }) => value <= 0)) return undefined;
  const pace = paceOf(series);
  const { slope, ci } = slopeOf(
    points.map(({ at, value }) => ({ at, value: Math.log(value) })),
    season,
  );
  const rate = (logged: number) => `${signed(percentage(Math.expm1(logged * pace.periods)))}%`;
  return `As a compound rate, ${name} changed by ${rate(slope)} per ${pace.per} (95% CI ${rate(ci[0])} to ${rate(ci[1])}).`;
}

/** Means over equal stretches of whole cycles, counted back from the end, so that each can be set against the last. */
function stretches(series: Series): Content[] {
  const { name, calendar, points } = series;
  const [first, last] = endsOf(points);
  const span = last.at - first.at + 1;
  const cycle = span >= 2 * (calendar.season ?? 1) ? (calendar.season ?? 1) : 1;
  const least = span / (cycle * MOST_STRETCHES);
  const length = cycle * ([1, 2, 5, 10].find((round) => round >= least) ?? Math.ceil(least));
  const count = isEvenlyTimed(points) ? Math.floor(span / length) : 0;
  const groups = Array.from({ length: count }, (_, index) =>
    points.filter(({ at }) => Math.floor((last.at - at) / length) === count - 1 - index),
  ).filter((group) => group.length > 0);
  if (groups.length < 2) return [];
  const { estimate } = figuresFor(series);
  const means = groups.map((group) => mean(valuesOf(group)));
  const rows = groups.map((group, index) => {
    const [value = 0, before] = [means[index], means[index - 1]];
    const label = [...new Set(endsOf(group).map(({ at }) => calendar.label(at)))].join(' to ');
    return [
      label,
      String(length > 1 ? estimate(value) : value),
      before === undefined ? '–' : change(before, value, estimate),
    ];
  });
  return [
    length > 1
      ? `The table gives the mean of ${name} over each stretch of ${periods(length, calendar)}.`
      : `The table gives each value of ${name}.`,
    { columns: ['Period', length > 1 ? 'Mean' : 'Value', 'Change'], rows },
  ];
}

/** The pattern with its season averaged out. */
function underlying(points: Point[], { fit }: Pattern): Point[] {
  const phases = Array.from({ length: fit.shape.season }, (_, phase) => phase);
  return points.map(({ at }) => ({
    at,
    value: mean(phases.map((phaseOf) => fit.supposing(at, { phaseOf }))),
  }));
}
