import { CholeskyDecomposition, Matrix } from 'ml-matrix';
import { sumOf } from '../../statistics/maths/moments.js';

/** The few predictors that are not zero for one observation. */
export type SparseRow = [column: number, weight: number][];

export interface LinearModel {
  coefficients: number[];
  /** The inverse of X'X. */
  inverse: number[][];
  predict(row: SparseRow): number;
  /** The variance of a prediction, in units of the residual variance. */
  leverage(row: SparseRow): number;
}

/** Keeps a predictor that no observation informs at zero. */
const RIDGE = 1e-10;

/**
 * Least squares in time that grows with the rows' few entries, since a pattern is fitted hundreds of times.
 * The normal equations keep enough digits here: every predictor lies between 0 and 1.
 */
export function fitLinear(rows: SparseRow[], values: number[], columns: number): LinearModel {
  const products = Matrix.eye(columns, columns, RIDGE);
  const moments = Matrix.zeros(columns, 1);
  rows.forEach((row, index) => {
    for (const [column, weight] of row) {
      moments.set(column, 0, moments.get(column, 0) + weight * (values[index] ?? 0));
      for (const [other, otherWeight] of row)
        products.set(column, other, products.get(column, other) + weight * otherWeight);
    }
  });
  const factor = new CholeskyDecomposition(products);
  const coefficients = factor.solve(moments).to1DArray();
  const inverse = factor.solve(Matrix.eye(columns)).to2DArray();
  return {
    coefficients,
    inverse,
    predict: (row) => dot(row, coefficients),
    leverage: (row) => sumOf(row, ([column, weight]) => weight * dot(row, inverse[column] ?? [])),
  };
}

export const dot = (row: SparseRow, values: number[]): number =>
  sumOf(row, ([column, weight]) => weight * (values[column] ?? 0));
