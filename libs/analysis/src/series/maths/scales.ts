import { fiveNumbers } from '../../statistics/maths/moments.js';

/** A scale on which a series' swings may be the same size throughout. */
export interface Scale {
  name: 'linear' | 'square-root' | 'log';
  to(value: number): number;
  from(scaled: number): number;
  /** The slope of `to`, which makes fits on different scales comparable. */
  slope(value: number): number;
  /** The least standard deviation that is believed. */
  noise: number;
}

const SMALL_COUNT = 5;
const FEW_ZEROS = 0.03;

export function scalesFor(values: number[]): Scale[] {
  const { min, median, max } = fiveNumbers(values);
  const areWhole = values.every(Number.isInteger);
  const rounding = areWhole ? 0.3 : Math.max(1e-6 * (max - min), 1e-12 * Math.abs(max), 1e-100);
  const linear: Scale = {
    name: 'linear',
    to: (value) => value,
    from: (scaled) => scaled,
    slope: () => 1,
    noise: rounding,
  };
  if (min < 0 || max === 0) return [linear];

  // Anscombe's transform, on which counts of chance events have a standard deviation of a half.
  const areSmallCounts = areWhole && median < SMALL_COUNT;
  const root: Scale = {
    name: 'square-root',
    to: (value) => Math.sqrt(value + 3 / 8),
    from: (scaled) => Math.max(0, Math.max(0, scaled) ** 2 - 3 / 8),
    slope: (value) => 0.5 / Math.sqrt(value + 3 / 8),
    noise: areSmallCounts ? 0.5 : rounding / (2 * Math.sqrt(median + 1)),
  };
  if (areSmallCounts) return [root];

  // A stray zero, such as an outage, should be judged by the pattern and not rule it out.
  const positive = values.filter((value) => value > 0);
  const floor = fiveNumbers(positive).min / 2;
  const log: Scale = {
    name: 'log',
    to: (value) => Math.log(Math.max(value, floor)),
    from: Math.exp,
    slope: (value) => 1 / Math.max(value, floor),
    noise: rounding / Math.max(median, floor),
  };
  const allowsLog = values.length - positive.length <= Math.max(1, FEW_ZEROS * values.length);
  return [linear, ...(areWhole ? [root] : []), ...(allowsLog ? [log] : [])];
}
