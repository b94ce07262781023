import { mean } from '../../statistics/maths/moments.js';
import { listed } from '../../wording.js';
import { figuresFor, relativeChange, signed } from '../figures.js';
import { seasonsToTry, type Pattern } from '../maths/pattern.js';
import { endsOf, periods, spanOf, valuesOf, type Series } from '../series.js';

// What several analyses say of the pattern that was found.

/** Such as "a straight trend and a cycle of 12 months, on the log scale". */
export function patternWords({ calendar }: Series, { fit: { shape } }: Pattern): string {
  const parts = [
    ['a flat level', 'a straight trend'][shape.pieces] ?? 'a bending trend',
    ...(shape.season > 1 ? [`a cycle of ${periods(shape.season, calendar)}`] : []),
    ...(shape.shifts.length > 0 ? [shape.shifts.length > 1 ? 'lasting shifts' : 'one lasting shift'] : []),
  ];
  return (
    new Intl.ListFormat('en-GB').format(parts) +
    (shape.scale.name === 'linear' ? '' : `, on the ${shape.scale.name} scale`)
  );
}

export const patternMethod = (series: Series, pattern: Pattern): string =>
  `The pattern of ${series.name} is ${patternWords(series, pattern)}. It was fitted by least squares, and chosen by an information criterion from flat, straight and bending trends, with and without a season and shifts in level.`;

export function shiftsOf(series: Series, { fit }: Pattern) {
  const { name, calendar, points } = series;
  const { shifts, pieces, season } = fit.shape;
  const figures = figuresFor(series);
  return shifts.map((first, index) => {
    const before = fit.points.filter(({ at }) => at < first && at >= (shifts[index - 1] ?? -Infinity));
    const after = fit.points.filter(({ at }) => at >= first && at < (shifts[index + 1] ?? Infinity));
    const [, last] = endsOf(points.filter(({ at }) => at < first));
    const isFlat = pieces === 0 && season === 1 && before.length > 0 && after.length > 0;
    const [from, to] = isFlat
      ? [mean(valuesOf(before)), mean(valuesOf(after))]
      : [fit.supposing(first, { levelOf: last.at }), fit.expected(first)];
    const relative = relativeChange(from, to);
    const size = isFlat
      ? `its mean was ${figures.mean(from)} ${spanOf(calendar, before)}, and ${figures.mean(to)} ${spanOf(calendar, after)}`
      : `from ${calendar.label(first)} on, it stood at ${signed(figures.estimate(to - from))} against its earlier pattern`;
    return {
      at: first,
      statistics: {
        last_before: calendar.label(last.at),
        first_after: calendar.label(first),
        before: from,
        after: to,
      },
      sentence: `After ${calendar.label(last.at)}, the level of ${name} shifted ${to > from ? 'up' : 'down'}: ${size}${relative ? ` (${relative})` : ''}.`,
    };
  });
}

export const noShift = ({ name }: Series): string =>
  `No sudden, lasting shift was found in the level of ${name}.`;

export function seasonWords(series: Series, { fit }: Pattern): string | undefined {
  const { name, calendar, points } = series;
  const { season } = fit.shape;
  if (season === 1)
    return calendar.season && seasonsToTry(series).length > 0
      ? `No seasonal cycle was found in ${name}.`
      : undefined;
  const [, last] = endsOf(points);
  const cycle = Array.from({ length: season }, (_, back) => last.at - back)
    .map((at) => ({ at, value: fit.supposing(last.at, { phaseOf: at }) }))
    .sort((left, right) => left.value - right.value);
  const average = mean(valuesOf(cycle));
  const [trough, peak] = endsOf(cycle).map(({ at, value }) => {
    const size = relativeChange(average, value) ?? signed(figuresFor(series).estimate(value - average));
    return `${calendar.phase?.(at) ?? `the place of ${calendar.label(at)}`} (${size})`;
  });
  return `Against its average over a cycle of ${periods(season, calendar)}, ${name} peaks in ${peak ?? ''} and is lowest in ${trough ?? ''}.`;
}

export function unjudgedSeason(series: Series): string | false {
  const { name, calendar } = series;
  return (
    (calendar.season ?? 1) > 1 &&
    seasonsToTry(series).length === 0 &&
    `There are too few values of ${name} to tell a seasonal cycle, which must come round twice. An ordinary seasonal swing may therefore pass for a change.`
  );
}

export const anomalyCaution = ({ name, calendar }: Series, { anomalies }: Pattern): string | false =>
  anomalies.length > 0 &&
  `Some values of ${name} lie far from its pattern: ${listed(anomalies.map(({ at }) => calendar.label(at)))}. They were kept, and may distort these results.`;
