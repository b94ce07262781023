import { z } from 'zod';
import { invalid } from '../../local-tool.js';
import { confidence, figure, listed, pValue } from '../../wording.js';
import {
  columnName,
  MOST_CELLS,
  numbersOrColumn,
  requireAtLeast,
  requireAtMost,
  type Column,
  type Dataset,
} from '../data/dataset.js';
import { pOfF } from '../maths/distributions.js';
import { leastSquares, type Predictor } from '../maths/least-squares.js';
import { defineMethod, interval } from '../method.js';

const MOST_PREDICTORS = 30;

const predictorsInput = z.union(
  [
    z.array(z.array(z.number()).max(MOST_PREDICTORS)).max(MOST_CELLS),
    z.array(columnName).max(MOST_PREDICTORS),
    numbersOrColumn,
  ],
  `expected rows of up to ${MOST_PREDICTORS} numbers, one list of numbers, or column names`,
);

export const regression = defineMethod({
  name: 'regression',
  description: 'Linear or polynomial regression by least squares. The intercept comes first in each list',
  input: {
    y: numbersOrColumn,
    x: predictorsInput,
    intercept: z.boolean().default(true),
    degree: z.int().min(1).max(10).default(1).describe('Adds the powers of each predictor up to this one'),
  },
  output: {
    n: z.int(),
    terms: z.array(z.string()),
    coefficients: z.array(z.number()),
    standard_errors: z.array(z.number()),
    intervals: z.array(interval),
    p_values: z.array(z.number().nullable()),
    residual_sd: z.number(),
    r_squared: z.number(),
    f: z.number().nullable(),
    p: z.number().nullable(),
  },
  async run(input, data) {
    const response = data.numbers('y', input.y);
    const columns = predictorColumns(data, input.x);
    const rows = data.rows(response, ...columns);
    requireAtLeast(1, columns, 'predictor');
    requireAtMost(Math.floor(MOST_PREDICTORS / input.degree), columns, 'predictors at this degree');
    requireAtMost(Math.floor(MOST_CELLS / input.degree / columns.length), rows, 'rows at this degree');
    requireAtLeast(columns.length * input.degree + Number(input.intercept) + 1, rows, 'complete rows');
    const predictors = columns.flatMap(({ name }, index) =>
      powers({ name, values: rows.map((row) => row[index + 1] ?? NaN) }, input.degree),
    );

    const fit = await leastSquares(
      rows.map(([y]) => y),
      predictors,
      input.intercept,
    );
    if (fit.totalSquares === 0) throw invalid(`The response ${response.name} does not vary.`);
    const terms = input.intercept ? [fit.intercept, ...fit.slopes] : fit.slopes;
    const explained = Math.max(0, fit.totalSquares - fit.residualSquares);
    const [r_squared, residual_sd] = [explained / fit.totalSquares, Math.sqrt(fit.residualSquares / fit.df)];
    const f = residual_sd > 0 ? explained / predictors.length / residual_sd ** 2 : null;
    const p = f === null ? null : pOfF(f, predictors.length, fit.df);

    const model = `regression of ${response.name} on ${listed(
      predictors.map(({ name }) => name),
      6,
    )}`;
    const test =
      f === null || p === null
        ? 'the fit is exact'
        : `F = ${figure(f)} on ${predictors.length} and ${fit.df} degrees of freedom, ${pValue(p)}`;
    return {
      title: `Least-squares ${model}`,
      sentences: [
        `A least-squares ${model} (n = ${rows.length}${input.intercept ? '' : ', no intercept'}) has an R-squared of ${figure(r_squared)} and a residual standard deviation of ${figure(residual_sd)}; ${test}.`,
        ...terms.map(
          ({ name, estimate, ci, p }) =>
            `In the ${model}, the coefficient of ${name} is ${figure(estimate)}${p === null ? '' : ` (${confidence(ci)}, ${pValue(p)})`}.`,
        ),
      ],
      fields: {
        n: rows.length,
        terms: terms.map(({ name }) => name),
        coefficients: terms.map(({ estimate }) => estimate),
        standard_errors: terms.map(({ se }) => se),
        intervals: terms.map(({ ci }) => ci),
        p_values: terms.map(({ p }) => p),
        residual_sd,
        r_squared,
        f,
        p,
      },
    };
  },
});

function predictorColumns(data: Dataset, x: z.infer<typeof predictorsInput>): Column<number>[] {
  if (typeof x === 'string' || x.every((item) => typeof item === 'number')) return [data.numbers('x', x)];
  if (x.every((item) => typeof item === 'string')) return x.map((name) => data.numbers('x', name));
  const [first = []] = x;
  const uneven = x.findIndex((row) => row.length !== first.length);
  if (uneven >= 0) throw invalid(`Row ${uneven + 1} of x differs in length from row 1.`);
  return first.map((_, index) =>
    data.numbers(
      `x${index + 1}`,
      x.map((row) => row[index] ?? NaN),
    ),
  );
}

function powers({ name, values }: Predictor, degree: number): Predictor[] {
  return Array.from({ length: degree }, (_, index) => ({
    name: index === 0 ? name : `${name}^${index + 1}`,
    values: values.map((value) => value ** (index + 1)),
  }));
}
