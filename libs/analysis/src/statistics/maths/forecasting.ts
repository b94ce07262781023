import { around, exponentiated, tCritical95 } from './distributions.js';
import { mean, sum } from './moments.js';
import { fitArima, forecastArima } from './seasonal-arima.js';

export const MOST_VALUES = 600;
export const LONGEST_HORIZON = 120;

/** Differencing uses up one season, and the fit needs another. */
export const fewestValues = (period: number): number => period + 1 + Math.max(period + 1, 6);

export const modelName = (period: number): string =>
  period > 1 ? `ARIMA(0,1,1)(0,1,1) model with a period of ${period}` : 'ARIMA(0,2,2) model with no season';

/** Works on logarithms where that fits better, as it does when the swings grow with the level. */
export async function predict(values: number[], period: number, horizon: number, signal: AbortSignal) {
  const linear = await fitArima(values, period, signal);
  const logs = values.map(Math.log);
  const logged = logs.every(Number.isFinite) ? await fitArima(logs, period, signal) : undefined;
  const jacobian = sum(logs.slice(period + 1));
  const onLogs = logged !== undefined && logged.logLikelihood - jacobian > linear.logLikelihood;
  const model = onLogs ? logged : linear;

  const { points, df } = forecastArima(onLogs ? logs : values, model, horizon);
  const critical = tCritical95(df);
  const forecast = points.map(({ estimate, se }, index) => {
    const limits = around(estimate, critical * se);
    return {
      step: index + 1,
      value: onLogs ? Math.exp(estimate) : estimate,
      interval: onLogs ? exponentiated(limits) : limits,
    };
  });
  return { scale: onLogs ? 'log' : 'linear', ma: model.ma, seasonal_ma: model.seasonalMa, forecast } as const;
}

export async function backTest(values: number[], period: number, held_out: number, signal: AbortSignal) {
  if (held_out === 0) return null;
  const [past, actual] = [values.slice(0, -held_out), values.slice(-held_out)];
  const { forecast } = await predict(past, period, held_out, signal);
  const score = (guess: (index: number) => number | undefined) => {
    const misses = actual.map((value, index) => ({ value, size: Math.abs((guess(index) ?? NaN) - value) }));
    return {
      mae: mean(misses.map(({ size }) => size)),
      mape_percent: actual.includes(0)
        ? null
        : 100 * mean(misses.map(({ value, size }) => size / Math.abs(value))),
    };
  };
  const within = forecast.filter(({ interval: [lower, upper] }, index) => {
    const value = actual[index] ?? NaN;
    return lower <= value && value <= upper;
  });
  return {
    held_out,
    forecast,
    within_interval: within.length,
    model: score((index) => forecast[index]?.value),
    naive: score((index) => past.at((index % period) - period)),
  };
}
