import {
  backTest,
  fewestValues,
  modelName,
  MOST_VALUES,
  predict,
} from '../../statistics/maths/forecasting.js';
import { mean } from '../../statistics/maths/moments.js';
import { figure } from '../../wording.js';
import { change, figuresFor } from '../figures.js';
import { stepsAhead } from '../horizon.js';
import { findPattern } from '../maths/pattern.js';
import { plot, type Mark } from '../plot.js';
import type { Content, Result } from '../result.js';
import { endsOf, missingPeriods, periods, spanOf, valuesOf, type Point, type Series } from '../series.js';
import { anomalyCaution, shiftsOf, unjudgedSeason } from './pattern-words.js';

const MOST_ROWS = 24;

type Predicted = Required<Omit<Mark, 'flagged'>>;
type Test = NonNullable<Awaited<ReturnType<typeof backTest>>>;

export async function forecast(
  series: Series,
  signal: AbortSignal,
  horizon?: number | string,
): Promise<Result> {
  const { name, calendar, points } = series;
  const steps = stepsAhead(series, horizon);
  const pattern = await findPattern(series, signal);
  const filled = missingPeriods(points, Infinity).map((at) => ({ at, value: pattern.fit.expected(at) }));
  const history = [...points, ...filled].sort((left, right) => left.at - right.at).slice(-MOST_VALUES);
  const values = valuesOf(history);
  const { season } = pattern.fit.shape;
  const period = values.length >= fewestValues(season) ? season : 1;

  // What has never been negative, such as a count, is not forecast to be.
  const floor = values.some((value) => value < 0) ? -Infinity : 0;
  const placed = (after: number, predictions: Test['forecast']) =>
    predictions.map(({ step, value, interval: [lower, upper] }): Predicted => ({
      at: after + step,
      value: Math.max(floor, value),
      interval: [Math.max(floor, lower), Math.max(floor, upper)],
    }));
  const [, last] = endsOf(history);
  const model = await predict(values, period, steps, signal);
  const ahead = placed(last.at, model.forecast);
  const heldOut = Math.min(
    Math.max(steps, period),
    Math.ceil(values.length / 4),
    values.length - fewestValues(period),
  );
  const test = await backTest(values, period, heldOut, signal);
  const tested = placed(last.at - heldOut, test?.forecast ?? []);

  const { estimate, range } = figuresFor(series);
  const [next, furthest] = [ahead[0], ahead.at(-1)];
  const headlines = [...new Set([next, furthest])].flatMap((one) =>
    one
      ? `The forecast of ${name} for ${calendar.label(one.at)} is ${estimate(one.value)} (95% prediction interval ${range(one.interval)}).`
      : [],
  );
  const verdict = test
    ? verdictOn(series, test, period)
    : `The series of ${name} is too short for a back-test, so the accuracy of its forecast is unchecked.`;
  const bounded = ({ value, interval }: Predicted) =>
    [value, ...interval].map((one) => String(estimate(one)));
  const actual = history.slice(history.length - heldOut);
  return {
    parts: {
      Conclusion: [...headlines, period > 1 && cycleAhead(series, history, ahead, period), verdict],
      Forecast: [
        `The forecast of ${name} runs for ${periods(steps, calendar)}, ${spanOf(calendar, ahead)}. Its last observed value was ${last.value}, in ${calendar.label(last.at)}.`,
        {
          columns: ['Period', 'Forecast', 'Lower 95% limit', 'Upper 95% limit'],
          rows: ahead.map((one) => [calendar.label(one.at), ...bounded(one)]),
        },
      ],
      'Back-test': test
        ? [
            `The model was fitted again without the values of ${name} ${spanOf(calendar, actual)}, and made to forecast them. Of those ${heldOut}, ${test.within_interval} fell within their 95% intervals.`,
            verdict,
            heldOut <= MOST_ROWS && {
              columns: ['Period', 'Observed', 'Forecast', 'Lower 95% limit', 'Upper 95% limit'],
              rows: tested.map((one, index) => [
                calendar.label(one.at),
                String(estimate(actual[index]?.value ?? NaN)),
                ...bounded(one),
              ]),
            },
          ]
        : [verdict],
      Cautions: [
        `The forecast of ${name} assumes that past patterns go on. Its intervals allow for no event of a kind that the series has not seen.`,
        test !== null &&
          test.within_interval < 0.75 * heldOut &&
          `In the back-test of ${name} too many values fell outside their intervals, so the true uncertainty is wider than is shown.`,
        test !== null &&
          heldOut < steps &&
          `The back-test of ${name} reaches ${periods(heldOut, calendar)} ahead, and the forecast is unchecked beyond that.`,
        period < season
          ? `The values of ${name} look seasonal, but are too few to forecast the season. The forecast leaves it out.`
          : unjudgedSeason(series),
        filled.length > 0 &&
          `Periods with no value of ${name} were filled in from its pattern, for the fit and the back-test: ${filled.length}.`,
        anomalyCaution(series, pattern),
        ...shiftsOf(series, pattern).map(({ sentence }) => sentence),
      ],
      Method: [
        `An ${modelName(period)} was fitted to ${name} ${spanOf(calendar, history)} by maximum likelihood, on the ${model.scale} scale. Its moving-average coefficients are ${model.ma.toFixed(4)} and ${model.seasonal_ma.toFixed(4)}.`,
        floor === 0 &&
          model.forecast.some(({ interval }) => interval[0] < 0) &&
          `No value of ${name} is negative, so forecasts and limits below zero are given as 0.`,
      ],
    },
    charts: {
      Forecast: plot(series, 'Forecast', {
        Observed: points.slice(-Math.max(150, 4 * steps)),
        Forecast: ahead,
      }),
      ...(test && {
        'Back-test': plot(series, 'Back-test', {
          Observed: points.slice(-4 * Math.max(heldOut, 3)),
          Forecast: tested,
        }),
      }),
    },
    statistics: {
      ...model,
      period,
      forecast: ahead.map(({ at, value, interval }) => ({ period: calendar.label(at), value, interval })),
      back_test: test && { ...test, forecast: undefined },
    },
  };
}

function verdictOn({ name, calendar }: Series, { held_out, model, naive }: Test, period: number): string {
  const error = ({ mae, mape_percent }: Test['model']) =>
    figure(mae) + (mape_percent === null ? '' : ` (${figure(mape_percent)}%)`);
  const rival = period > 1 ? 'repeating the last cycle' : 'repeating the last value';
  const outcome = model.mae < naive.mae ? 'did better than' : 'did no better than';
  return `In a back-test on the last ${periods(held_out, calendar)} of ${name}, the model ${outcome} ${rival}: its mean absolute error was ${error(model)}, against ${error(naive)}.`;
}

/** Single periods of a seasonal series cannot be set against one another, but whole cycles can. */
function cycleAhead(series: Series, history: Point[], ahead: Point[], period: number): Content {
  if (ahead.length < period) return undefined;
  const { estimate } = figuresFor(series);
  const [before, after] = [mean(valuesOf(history.slice(-period))), mean(valuesOf(ahead.slice(0, period)))];
  return `Over the next ${periods(period, series.calendar)}, ${series.name} is forecast to average ${estimate(after)}, against ${estimate(before)} over the last: a change of ${change(before, after, estimate)}.`;
}
