import { createRequire } from 'node:module';

export type Interval = [lower: number, upper: number];

/** The part of jStat that is used; it ships no types. */
interface JStat {
  ibeta(x: number, a: number, b: number): number;
  lowRegGamma(a: number, x: number): number;
  studentt: { inv(p: number, df: number): number };
}

let loaded: JStat | undefined;
const jStat = () => (loaded ??= createRequire(import.meta.url)('jstat') as JStat);

export const Z_95 = 1.959963984540054;

/** Two-sided. */
export const tCritical = (alpha: number, df: number): number => jStat().studentt.inv(1 - alpha / 2, df);

export const tCritical95 = (df: number): number => tCritical(0.05, df);

export const around = (centre: number, margin: number): Interval => [centre - margin, centre + margin];

export const exponentiated = ([lower, upper]: Interval): Interval => [Math.exp(lower), Math.exp(upper)];

export const pOfF = (f: number, df1: number, df2: number): number =>
  jStat().ibeta(df2 / (df2 + df1 * f), df2 / 2, df1 / 2);

export const pOfChiSquared = (statistic: number, df: number): number =>
  statistic > 0 ? Math.max(0, 1 - jStat().lowRegGamma(df / 2, statistic / 2)) : 1;

/** Two-sided. */
export const pOfT = (t: number, df: number): number => pOfF(t * t, 1, df);

/** Two-sided. */
export const pOfZ = (z: number): number => pOfChiSquared(z * z, 1);
