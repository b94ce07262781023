import type { Effect, Fourfold, Ratio } from './fourfold.js';
import { minimise } from './minimise.js';
import { sumOf } from './moments.js';

export function inverseVariance(effects: Effect[], tau2 = 0): Effect {
  const weight = sumOf(effects, ({ variance }) => 1 / (variance + tau2));
  return {
    estimate: sumOf(effects, ({ estimate, variance }) => estimate / (variance + tau2)) / weight,
    variance: 1 / weight,
  };
}

export function cochranQ(effects: Effect[], tau2 = 0): number {
  const pooled = inverseVariance(effects, tau2).estimate;
  return sumOf(effects, ({ estimate, variance }) => (estimate - pooled) ** 2 / (variance + tau2));
}

/** Higgins and Thompson's typical within-study variance, against which I² measures tau². */
export function typicalVariance(effects: Effect[]): number {
  const weight = sumOf(effects, ({ variance }) => 1 / variance);
  return ((effects.length - 1) * weight) / (weight ** 2 - sumOf(effects, ({ variance }) => variance ** -2));
}

export function derSimonianLairdTau2(effects: Effect[]): number {
  return Math.max(0, cochranQ(effects) / (effects.length - 1) - 1) * typicalVariance(effects);
}

export function remlTau2(effects: Effect[]): number {
  const deviance = (tau: number) =>
    sumOf(effects, ({ variance }) => Math.log(variance + tau ** 2)) -
    Math.log(inverseVariance(effects, tau ** 2).variance) +
    cochranQ(effects, tau ** 2);
  const estimates = effects.map(({ estimate }) => estimate);
  return minimise(deviance, 0, Math.max(...estimates) - Math.min(...estimates)) ** 2;
}

export function mantelHaenszelWeight(ratio: Ratio, { a, b, c, d }: Fourfold): number {
  return (c * (ratio === 'risk_ratio' ? a + b : b)) / (a + b + c + d);
}

/** The variances are Greenland and Robins's for risks, and Robins, Breslow and Greenland's for odds. */
export function mantelHaenszel(ratio: Ratio, tables: Fourfold[]): Effect {
  const total = (term: (table: Fourfold, n: number) => number) =>
    sumOf(tables, (table) => term(table, table.a + table.b + table.c + table.d));
  const above = total(({ a, c, d }, n) => (a * (ratio === 'risk_ratio' ? c + d : d)) / n);
  const below = total((table) => mantelHaenszelWeight(ratio, table));
  const variance =
    ratio === 'risk_ratio'
      ? total(({ a, b, c, d }, n) => ((a + b) * (c + d) * (a + c) - a * c * n) / n ** 2) / (above * below)
      : total(
          ({ a, b, c, d }, n) =>
            (((a + d) / above + (b + c) / below) * ((a * d) / above + (b * c) / below)) / n ** 2,
        ) / 2;
  return { estimate: Math.log(above / below), variance };
}
