import { setImmediate as breathe } from 'node:timers/promises';
import { minimise } from './minimise.js';
import { sumOf, sumOfSquares } from './moments.js';

const MOST_ROUNDS = 25;
const SETTLED = 1e-4;

/** ARIMA(0,1,1)(0,1,1), Box and Jenkins's airline model. With a period of 1 it is a local linear trend. */
export interface Arima {
  period: number;
  ma: number;
  seasonalMa: number;
}

/** By exact maximum likelihood, one coefficient at a time. */
export async function fitArima(values: number[], period: number, signal: AbortSignal) {
  const changes = differenced(values, period);
  const model: Arima = { period, ma: -0.3, seasonalMa: -0.6 };
  for (let round = 0, moved = 1; round < MOST_ROUNDS && moved > SETTLED; round++) {
    moved = 0;
    for (const coefficient of ['seasonalMa', 'ma'] as const) {
      await breathe();
      signal.throwIfAborted();
      const best = minimise((trial) => -logLikelihood(changes, { ...model, [coefficient]: trial }), -1, 1);
      moved += Math.abs(best - model[coefficient]);
      model[coefficient] = best;
    }
  }
  return { ...model, logLikelihood: logLikelihood(changes, model) };
}

/** The standard errors allow for the two fitted coefficients, and have `df` degrees of freedom. */
export function forecastArima(values: number[], model: Arima, horizon: number) {
  const { period } = model;
  const changes = differenced(values, period);
  const known = changes.length;
  const factor = choleskyFactor(model, known + horizon);
  const shocks = innovations(changes, factor);
  const df = known - 2;
  const steps = Array.from({ length: horizon }, (_, step) => known + step);

  const expected = steps.map((row) => sumOf(shocks, (shock, column) => shock * factor.at(row, column)));
  const atRest = new Array<number>(period + 1).fill(0);
  const responses = steps.map((column) =>
    integrated(
      atRest,
      steps.map((row) => factor.at(row, column)),
      period,
    ),
  );
  const points = integrated(values, expected, period).map((estimate, step) => {
    const spread = sumOfSquares(responses.map((response) => response[step] ?? 0));
    return { estimate, se: Math.sqrt((spread * sumOfSquares(shocks)) / df) };
  });
  return { points, df };
}

function differenced(values: number[], period: number): number[] {
  const lagged = (series: number[], lag: number) =>
    series.slice(lag).map((value, index) => value - (series[index] ?? 0));
  return lagged(lagged(values, 1), period);
}

/** Undoes `differenced`: the values that follow `history` when its changes go on as given. */
function integrated(history: number[], changes: number[], period: number): number[] {
  const values = history.slice(-period - 1);
  const back = (lag: number) => values.at(-lag) ?? 0;
  for (const change of changes) values.push(change + back(1) + back(period) - back(period + 1));
  return values.slice(period + 1);
}

function logLikelihood(changes: number[], model: Arima): number {
  const factor = choleskyFactor(model, changes.length);
  const variance = Math.max(sumOfSquares(innovations(changes, factor)) / changes.length, Number.MIN_VALUE);
  const logDeterminant = sumOf(changes, (_, row) => Math.log(factor.at(row, row)));
  return (-changes.length / 2) * (Math.log(2 * Math.PI * variance) + 1) - logDeterminant;
}

interface BandMatrix {
  reach: number;
  at(row: number, column: number): number;
}

/** Changes more than `period + 1` apart are uncorrelated, so their covariance and its factor are narrow bands. */
function choleskyFactor({ period, ma, seasonalMa }: Arima, size: number): BandMatrix {
  const reach = period + 1;
  const weights = Array.from({ length: reach + 1 }, (_, lag) =>
    lag === 0
      ? 1
      : (lag === 1 ? ma : 0) + (lag === period ? seasonalMa : 0) + (lag === reach ? ma * seasonalMa : 0),
  );
  const covariances = weights.map((_, lag) =>
    sumOf(weights, (weight, index) => weight * (weights[index + lag] ?? 0)),
  );

  const band = new Float64Array(size * (reach + 1));
  for (let row = 0; row < size; row++) {
    const first = Math.max(0, row - reach);
    for (let column = first; column <= row; column++) {
      const own = row * reach;
      const other = column * reach;
      let rest = covariances[row - column] ?? 0;
      for (let inner = first; inner < column; inner++)
        rest -= (band[own + inner] ?? 0) * (band[other + inner] ?? 0);
      band[own + column] = column === row ? Math.sqrt(rest) : rest / (band[other + column] ?? 1);
    }
  }
  return {
    reach,
    at: (row, column) => (column > row || column < row - reach ? 0 : (band[row * reach + column] ?? 0)),
  };
}

/** The independent shocks that, passed through the factor, give the changes. */
function innovations(changes: number[], factor: BandMatrix): number[] {
  const shocks: number[] = [];
  changes.forEach((change, row) => {
    const first = Math.max(0, row - factor.reach);
    const explained = sumOf(shocks.slice(first), (shock, index) => shock * factor.at(row, first + index));
    shocks.push((change - explained) / factor.at(row, row));
  });
  return shocks;
}
