import { setImmediate as breathe } from 'node:timers/promises';
import { tCritical } from '../../statistics/maths/distributions.js';
import { endsOf, missingCount, valuesOf, type Point, type Series } from '../series.js';
import { Fit, type Shape } from './fit.js';
import { scalesFor } from './scales.js';

export const FEWEST_FOR_PATTERN = 8;
/** The chance of flagging any point at all in a series that has no anomaly. */
export const FALSE_ALARM = 0.01;

const PIECES = [0, 1, 2, 3, 4, 6, 9, 13, 20, 30];
const SHORTEST_PIECE = 5;
const MOST_SHIFTS = 3;
const MOST_ANOMALIES = 40;
const LONGEST_SEASON = 53;
const ROUNDS = 3;
/** In standard errors. Even a tenth of the points, masking one another, stand further out than this. */
const UNREMARKABLE = 2.5;

export interface Pattern {
  /** Fitted without the anomalies. */
  fit: Fit;
  anomalies: Point[];
  /** How many standard errors from the fit a point must be to count as one. */
  threshold: number;
}

/** The trend, season and shifts of a series, and the points that do not belong. Each can hide the other, so they are found in turn. */
export async function findPattern(series: Series, signal: AbortSignal): Promise<Pattern> {
  const { points } = series;
  const pause = async () => {
    await breathe();
    signal.throwIfAborted();
  };
  let ordinary = points;
  for (let round = 1; ; round++) {
    const shape = await chooseShape(series, ordinary, pause);
    const anomalies = await findAnomalies(shape, points, pause);
    const rest = points.filter((point) => !anomalies.includes(point));
    if (
      round === ROUNDS ||
      (rest.length === ordinary.length && rest.every((point, index) => point === ordinary[index]))
    ) {
      const fit = new Fit(shape, rest);
      return { fit, anomalies, threshold: tCritical(FALSE_ALARM / points.length, fit.df) };
    }
    ordinary = rest;
  }
}

/** A season can be told from chance only once it has come round twice. */
export function seasonsToTry({ calendar: { season }, points }: Series): number[] {
  if (missingCount(points) > points.length / 2) return [];
  if (season !== undefined)
    return season > 1 && points.length >= Math.max(2 * season, season + 6) ? [season] : [];
  const longest = Math.min(LONGEST_SEASON, Math.floor(points.length / 4));
  return Array.from({ length: Math.max(0, longest - 1) }, (_, index) => index + 2);
}

/** By the Bayesian information criterion: a part is kept only if it explains more than it costs. */
async function chooseShape(series: Series, points: Point[], pause: () => Promise<void>): Promise<Shape> {
  const count = points.length;
  const price = Math.log(count);
  const score = (fit: Fit, runs = false) => {
    const { pieces, season, shifts, scale } = fit.shape;
    // A season that the calendar suggests costs less than one that was searched for, and a shift pays for its date too.
    const seasonal = (season - 1) * (series.calendar.season ? 2.2 : price);
    const cost =
      seasonal + (pieces + Number(scale.name !== 'linear')) * price + shifts.length * 3 * (price + 1);
    const scarcity = Math.sqrt(count / (fit.df - 1));
    // One wild point must not choose the shape by which it is then judged.
    const { plain, withRuns, forgiving } = fit.misfit;
    const misfit = Math.min(runs ? withRuns : plain, forgiving + 2 * (price + 1) * scarcity);
    return fit.df < 4 ? Infinity : misfit + cost * scarcity;
  };
  const fitted = async (shapes: Shape[]) => {
    const fits: Fit[] = [];
    for (const shape of shapes) fits.push(await pause().then(() => new Fit(shape, points)));
    return fits;
  };
  const bestOf = (fits: Fit[], runs = false) =>
    fits.reduce((best, fit) => (score(fit, runs) < score(best, runs) ? fit : best));

  const [first, last] = endsOf(series.points);
  const trends = scalesFor(valuesOf(series.points)).flatMap((scale) =>
    PIECES.filter((pieces) => pieces * SHORTEST_PIECE <= count).map((pieces): Shape => ({
      scale,
      pieces,
      span: [first.at, last.at],
      season: 1,
      shifts: [],
    })),
  );
  const plain = await fitted(trends);
  const seasonal = await fitted(seasonsToTry(series).map((season) => ({ ...bestOf(plain).shape, season })));
  const season = seasonal.length > 0 ? bestOf(seasonal).shape.season : 1;
  let fits =
    season > 1 ? [...plain, ...(await fitted(trends.map((shape) => ({ ...shape, season }))))] : plain;

  let best = bestOf(fits);
  for (let shifts = 0; shifts < MOST_SHIFTS; shifts++) {
    const shifted = await fitted(
      fits.flatMap((fit) => {
        // A shift takes the place of bends in the trend, and never calls for more.
        const at = fit.shape.pieces <= Math.max(1, best.shape.pieces) ? fit.likeliestShift() : undefined;
        return at === undefined
          ? []
          : [{ ...fit.shape, shifts: [...fit.shape.shifts, at].sort((left, right) => left - right) }];
      }),
    );
    if (shifted.length === 0) break;
    // A series that merely wanders also seems to shift, unless runs in its residuals are allowed for.
    const beats = (runs: boolean) =>
      score(bestOf(shifted, runs), runs) < score(bestOf([best, ...fits], runs), runs);
    if (beats(false) && beats(true)) best = bestOf(shifted);
    // One shift may explain little until a second takes the level back.
    else if (shifts > 0) break;
    fits = shifted.concat(best.shape.shifts.length > shifts ? [] : fits);
  }
  return best.shape;
}

export const mostAnomalies = ({ length }: Point[]): number =>
  Math.min(MOST_ANOMALIES, Math.max(3, Math.ceil(length / 10)));

/** Rosner's procedure: the furthest points are set aside one by one, so that several cannot mask one another. */
async function findAnomalies(shape: Shape, points: Point[], pause: () => Promise<void>): Promise<Point[]> {
  const suspects: Point[] = [];
  let found = 0;
  let rest = points;
  while (suspects.length < mostAnomalies(points)) {
    await pause();
    const fit = new Fit(shape, rest);
    if (fit.df < 4) break;
    const distances = fit.studentised().map(Math.abs);
    const furthest = distances.reduce((most, distance) => Math.max(most, distance));
    // A season seen only twice cannot say which of its two points is odd. Their neighbours can.
    const jump = (index: number) => {
      const [before, own = 0, after] = [index - 1, index, index + 1].map((near) => rest[near]?.value);
      return Math.abs(2 * own - (before ?? after ?? 0) - (after ?? before ?? 0));
    };
    const [index = 0] = distances
      .flatMap((distance, index) => (distance >= furthest * (1 - 1e-4) ? [index] : []))
      .sort((left, right) => jump(right) - jump(left));
    if (furthest < UNREMARKABLE) break;
    suspects.push(...rest.slice(index, index + 1));
    if (furthest > tCritical(FALSE_ALARM / rest.length, fit.df - 1)) found = suspects.length;
    rest = rest.toSpliced(index, 1);
  }
  return suspects.slice(0, found).sort((left, right) => left.at - right.at);
}
