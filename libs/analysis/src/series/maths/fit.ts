import { mean, sumOf, sumOfSquares } from '../../statistics/maths/moments.js';
import { valuesOf, type Point } from '../series.js';
import { dot, fitLinear, type LinearModel, type SparseRow } from './linear-model.js';
import type { Scale } from './scales.js';

/** What a series is taken to be made of, besides noise. */
export interface Shape {
  scale: Scale;
  /** The first and last periods. */
  span: [number, number];
  /** The trend is this many straight pieces of equal length, joined. With none it is flat. */
  pieces: number;
  /** Periods in a cycle, or 1. */
  season: number;
  /** The first period of each new level. */
  shifts: number[];
}

type Misfit = Record<'plain' | 'withRuns' | 'forgiving', number>;

/** A level must hold this long to be a shift; anything shorter is a run of anomalies. */
const SHORTEST_LEVEL = 4;

const sizeOf = ({ pieces, season, shifts }: Shape): number => pieces + season + shifts.length;

/** A shape fitted to points by least squares, on its scale. */
export class Fit {
  readonly residuals: number[];
  readonly df: number;
  readonly deviation: number;
  private known?: Misfit;
  private readonly centre: number;
  private readonly rows: SparseRow[];
  private readonly model: LinearModel;

  constructor(
    readonly shape: Shape,
    readonly points: Point[],
  ) {
    const scaled = valuesOf(points).map((value) => shape.scale.to(value));
    this.centre = mean(scaled);
    const centred = scaled.map((value) => value - this.centre);
    this.rows = points.map(({ at }) => this.rowAt(at));
    this.model = fitLinear(this.rows, centred, sizeOf(shape));
    this.residuals = this.rows.map((row, index) => (centred[index] ?? 0) - this.model.predict(row));
    this.df = points.length - sizeOf(shape);
    this.deviation = Math.max(shape.scale.noise, Math.sqrt(sumOfSquares(this.residuals) / this.df));
  }

  /** The value to expect in a period, `deviations` standard errors from the likeliest. */
  expected(at: number, deviations = 0): number {
    const row = this.rowAt(at);
    const margin =
      deviations === 0 ? 0 : deviations * this.deviation * Math.sqrt(1 + this.model.leverage(row));
    return this.shape.scale.from(this.centre + this.model.predict(row) + margin);
  }

  /** What is expected in period `at` if it had the season of `phaseOf`, and the level of `levelOf`. */
  supposing(at: number, { phaseOf = at, levelOf = at }): number {
    return this.shape.scale.from(this.centre + this.model.predict(this.rowAt(at, phaseOf, levelOf)));
  }

  /** Each point's distance from what the others predict for it, in standard errors. */
  studentised(): number[] {
    const squares = sumOfSquares(this.residuals);
    return this.rows.map((row, index) => {
      const [residual, freedom] = [this.residuals[index] ?? 0, 1 - this.model.leverage(row)];
      if (freedom < 1e-6) return 0;
      const without = Math.sqrt(Math.max(0, squares - residual ** 2 / freedom) / (this.df - 1));
      return residual / (Math.max(this.shape.scale.noise, without) * Math.sqrt(freedom));
    });
  }

  /** The period at which one more shift would explain the most. */
  likeliestShift(): number | undefined {
    const { rows, points, model, shape } = this;
    const solved = new Array<number>(sizeOf(shape)).fill(0);
    let [best, bestGain, residual, explained] = [-1, 0, 0, 0];
    for (let index = points.length - 1; index >= SHORTEST_LEVEL; index--) {
      const row = rows[index] ?? [];
      explained += 2 * dot(row, solved) + model.leverage(row);
      model.inverse.forEach((line, column) => (solved[column] = (solved[column] ?? 0) + dot(row, line)));
      residual += this.residuals[index] ?? 0;
      const after = points.length - index;
      const isClear = shape.shifts.every((at) => Math.abs(at - (points[index]?.at ?? 0)) >= SHORTEST_LEVEL);
      const gain = after - explained > 1e-6 ? residual ** 2 / (after - explained) : 0;
      if (after >= SHORTEST_LEVEL && isClear && gain > bestGain) [best, bestGain] = [index, gain];
    }
    return points[best]?.at;
  }

  /**
   * Minus twice the log likelihood, but for a constant: of the fit as it is, if each residual may carry on from the
   * last, and if the worst point is forgiven.
   */
  get misfit(): Misfit {
    if (this.known) return this.known;
    const { points, residuals, shape } = this;
    const squares = sumOfSquares(residuals);
    const carried =
      squares > 0
        ? Math.max(0, sumOf(residuals, (one, index) => one * (residuals[index - 1] ?? 0)) / squares)
        : 0;
    const worst = this.rows.reduce(
      (most, row, index) =>
        Math.max(most, (residuals[index] ?? 0) ** 2 / Math.max(1e-6, 1 - this.model.leverage(row))),
      0,
    );
    const stretch = 2 * sumOf(points, ({ value }) => Math.log(shape.scale.slope(value)));
    const of = (left: number) =>
      points.length * Math.log(Math.max(shape.scale.noise ** 2, left / points.length)) - stretch;
    return (this.known = {
      plain: of(squares),
      withRuns: of(squares * (1 - carried ** 2)),
      forgiving: of(squares - worst),
    });
  }

  private rowAt(at: number, phaseOf = at, levelOf = at): SparseRow {
    const { span, pieces, season, shifts } = this.shape;
    const along = (pieces * (at - span[0])) / (span[1] - span[0]);
    const knot = Math.max(0, Math.min(pieces - 1, Math.floor(along)));
    const row: SparseRow =
      pieces === 0
        ? [[0, 1]]
        : [
            [knot, knot + 1 - along],
            [knot + 1, along - knot],
          ];
    if (season > 1 && phaseOf % season > 0) row.push([pieces + (phaseOf % season), 1]);
    shifts.forEach((first, index) => {
      if (levelOf >= first) row.push([pieces + season + index, 1]);
    });
    return row;
  }
}
