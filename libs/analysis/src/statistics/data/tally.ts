import type { Figure } from './cells.js';
import type { Statistic } from './summary-labels.js';

/** Running statistics of a column, so that checking a row costs the same however many lie above it. */
export class Tally {
  private count = 0;
  private mean = 0;
  private squares = 0;
  private min = Infinity;
  private max = -Infinity;

  add(value: number): void {
    const step = value - this.mean;
    this.mean += step / ++this.count;
    this.squares += step * (value - this.mean);
    this.min = Math.min(this.min, value);
    this.max = Math.max(this.max, value);
  }

  /** Whether the figure is this statistic, to the digits that it shows. */
  gives(statistic: Statistic, { value, rounding }: Figure): boolean {
    const { count, mean, min, max, squares } = this;
    const variances = [squares / (count - 1), squares / count];
    const expected: Record<Statistic, number[]> = {
      sum: [mean * count],
      mean: [mean],
      // A running tally can only tell that a median lies within the range.
      median: [Math.min(Math.max(value, min), max)],
      deviation: variances.map(Math.sqrt),
      error: variances.map((variance) => Math.sqrt(variance / count)),
      variance: variances,
      count: [count],
      min: [min],
      max: [max],
      range: [max - min],
      other: [],
    };
    const tolerance = rounding + 1e-9 * Math.abs(value);
    return expected[statistic].some((result) => Math.abs(result - value) <= tolerance);
  }
}
