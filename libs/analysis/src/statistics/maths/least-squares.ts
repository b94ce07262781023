import { invalid } from '../../local-tool.js';
import { around, pOfT, tCritical95, type Interval } from './distributions.js';
import { isNegligible, mean, sumOf, sumOfSquares } from './moments.js';

/** The least share of a predictor that the ones before it may leave unexplained. */
const LEAST_PIVOT = 1e-11;

export interface Predictor {
  name: string;
  values: number[];
}

interface Term {
  name: string;
  estimate: number;
  se: number;
  ci: Interval;
  /** Null for an exact fit. */
  p: number | null;
}

export interface Fit<Predictors> {
  intercept: Term;
  /** One for each predictor. */
  slopes: { [Index in keyof Predictors]: Term };
  df: number;
  residualSquares: number;
  totalSquares: number;
}

/** By QR on centred, scaled columns, which keeps its digits where the normal equations lose them. */
export async function leastSquares<const Predictors extends Predictor[]>(
  y: number[],
  predictors: Predictors,
  hasIntercept: boolean,
): Promise<Fit<Predictors>> {
  const { Matrix, QrDecomposition } = await import('ml-matrix');
  const centred = (values: number[]) => {
    const centre = hasIntercept ? mean(values) : 0;
    return { centre, shifted: values.map((value) => value - centre) };
  };
  const response = centred(y);
  const columns = predictors.map(({ name, values }) => {
    const { centre, shifted } = centred(values);
    const scale = Math.sqrt(sumOfSquares(shifted));
    if (isNegligible(scale, values)) throw invalid(`The predictor ${name} does not vary.`);
    return { name, centre, scale, scaled: shifted.map((value) => value / scale) };
  });

  const design = new Matrix(columns.map(({ scaled }) => scaled)).transpose();
  const qr = new QrDecomposition(design);
  const triangle = qr.upperTriangularMatrix;
  const redundant = columns.find((_, index) => Math.abs(triangle.get(index, index)) < LEAST_PIVOT);
  if (redundant)
    throw invalid(
      `The predictor ${redundant.name} is a combination of the others, so its effect cannot be told apart.`,
    );

  const solution = qr.solve(Matrix.columnVector(response.shifted));
  const df = y.length - columns.length - Number(hasIntercept);
  const squares = sumOfSquares(design.mmul(solution).sub(Matrix.columnVector(response.shifted)).to1DArray());
  const residualSquares = isNegligible(Math.sqrt(squares / y.length), y) ? 0 : squares;

  const critical = tCritical95(df);
  const term = (name: string, estimate: number, leverage: number): Term => {
    const se = Math.sqrt((leverage * residualSquares) / df);
    return {
      name,
      estimate,
      se,
      ci: around(estimate, critical * se),
      p: se > 0 ? pOfT(estimate / se, df) : null,
    };
  };
  const inverse = new QrDecomposition(triangle).solve(Matrix.eye(columns.length));
  const centres = Matrix.rowVector(columns.map(({ centre, scale }) => centre / scale));
  return {
    intercept: term(
      'the intercept',
      response.centre -
        sumOf(columns, ({ centre, scale }, index) => (centre * solution.get(index, 0)) / scale),
      1 / y.length + sumOfSquares(centres.mmul(inverse).to1DArray()),
    ),
    slopes: columns.map(({ name, scale }, index) =>
      term(name, solution.get(index, 0) / scale, sumOfSquares(inverse.getRow(index)) / scale ** 2),
    ) as Fit<Predictors>['slopes'],
    df,
    residualSquares,
    totalSquares: sumOfSquares(response.shifted),
  };
}
