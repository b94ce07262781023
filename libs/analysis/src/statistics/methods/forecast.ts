import { counted } from '@warrant/evidence';
import { z } from 'zod';
import { invalid } from '../../local-tool.js';
import { figure, quoted, range } from '../../wording.js';
import { requireAtLeast, requireAtMost } from '../data/dataset.js';
import { readSeries, seriesInput, spanOf, type Series } from '../data/series.js';
import {
  backTest,
  fewestValues,
  LONGEST_HORIZON,
  modelName,
  MOST_VALUES,
  predict,
} from '../maths/forecasting.js';
import { defineMethod, interval } from '../method.js';

/** Steps in a season, by steps in a year. A daily series repeats weekly. */
const PERIODS = [
  { perYear: 4, period: 4 },
  { perYear: 12, period: 12 },
  { perYear: 52, period: 52 },
  { perYear: 365, period: 7 },
];

const errors = z.object({ mae: z.number(), mape_percent: z.number().nullable() });
const backTestOutput = z.object({
  held_out: z.int(),
  within_interval: z.int(),
  model: errors,
  naive: errors,
});

export const forecast = defineMethod({
  name: 'forecast',
  description: 'A seasonal ARIMA forecast of an evenly spaced series, with 95% intervals and a back-test',
  input: {
    ...seriesInput,
    horizon: z.int().min(1).max(LONGEST_HORIZON).default(12),
    period: z
      .int()
      .min(1)
      .max(53)
      .optional()
      .describe('Steps in a season, 1 for none. Dates in `time` imply it'),
  },
  output: {
    period: z.int(),
    scale: z.enum(['log', 'linear']),
    ma: z.number(),
    seasonal_ma: z.number(),
    forecast: z.array(z.object({ step: z.int(), value: z.number(), interval })),
    back_test: backTestOutput.nullable(),
  },
  async run(input, data, signal) {
    const series = readSeries(data, input);
    const values = series.points.map(({ value }) => value);
    requireAtMost(MOST_VALUES, values, 'values');
    requireAtLeast(fewestValues(1), values, 'values');
    const step = evenStep(series);
    const period = input.period ?? impliedPeriod(series, step);
    requireAtLeast(
      fewestValues(period),
      values,
      `values for a period of ${period} (set period to 1 for no season)`,
    );

    const fields = await predict(values, period, input.horizon, signal);
    const back_test = await backTest(
      values,
      period,
      Math.min(input.horizon, values.length - fewestValues(period)),
      signal,
    );
    const last = series.points.at(-1)?.label ?? '';
    return {
      title: `Forecast of ${series.name}`,
      sentences: [
        `An ${modelName(period)} was fitted to ${spanOf(series)} by maximum likelihood on the ${fields.scale} scale; its forecasts assume that past patterns continue.`,
        describeBackTest(series.name, back_test),
        ...fields.forecast.map(
          ({ step, value, interval }) =>
            `The forecast of ${series.name} for ${counted(step, 'step')} after ${last} is ${figure(value)} (95% prediction interval ${range(interval)}).`,
        ),
      ],
      fields: { period, ...fields, back_test: backTestOutput.nullable().parse(back_test) },
    };
  },
});

/** A missing step would shift every later value into the wrong season. */
function evenStep({ points }: Series): number {
  const gaps = points.slice(1).map(({ time }, index) => time - (points[index]?.time ?? time));
  const step = Math.min(...gaps);
  const beforeGap = points[gaps.findIndex((gap) => gap > 1.2 * step)];
  if (beforeGap)
    throw invalid(
      `A forecast needs evenly spaced values, but there is a gap after ${quoted(beforeGap.label)}.`,
    );
  return step;
}

function impliedPeriod({ unit }: Series, step: number): number {
  const match =
    unit === 'year' ? PERIODS.find(({ perYear }) => Math.abs(perYear * step - 1) < 0.1) : undefined;
  return match?.period ?? 1;
}

function describeBackTest(name: string, test: z.infer<typeof backTestOutput> | null): string {
  if (!test)
    return `The series ${name} is too short for a back-test, so the forecast's accuracy is unchecked.`;
  const error = ({ mae, mape_percent }: z.infer<typeof errors>) =>
    figure(mae) + (mape_percent === null ? '' : ` (${figure(mape_percent)}%)`);
  return `In a back-test that held out the last ${counted(test.held_out, 'point')} of ${name}, the model's mean absolute error was ${error(test.model)}, against ${error(test.naive)} for a naive repeat of the past, and ${test.within_interval} fell within its 95% intervals.`;
}
