import type { SessionSource } from '@warrant/contracts';

export const TIERS = ['Reviews', 'Randomised trials', 'Observational', 'Other'] as const;

/** By the design that a source states, which code has read from it. The strongest tier is 0. */
export function tierOf({ snapshot: { facts } }: SessionSource): number {
  const { design = '', species = 'humans' } = facts;
  const tier = [
    /meta-analysis|systematic/i,
    /(?<!non-?)randomi[sz]ed/i,
    /cohort|case.control|cross.sectional|observational/i,
  ].findIndex((stated) => stated.test(design));
  return tier < 0 || /protocol/i.test(design) || !/human/i.test(species) ? TIERS.length - 1 : tier;
}
