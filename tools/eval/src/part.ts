import type { Client } from '@warrant/client';
import type { Warrant } from '@warrant/testing';
import type { Data } from './data.js';

export interface Measure {
  name: string;
  value: string;
  /** A figure without a target is there for the record, and cannot be missed. */
  target?: string;
  met?: boolean;
  /** The cases that went wrong. */
  misses?: string[];
  /** Always printed, under the figure. */
  note?: string;
}

export interface Setting {
  data: Data;
  /** Where the model to be scored is named. */
  env: Record<string, string | undefined>;
  /** How many claims that model is asked about, if not all. */
  sample?: number;
  /** A Warrant of the part's own, which is stopped when the part ends. */
  start: (env?: Record<string, string>) => Promise<Warrant>;
}

export type Part = (setting: Setting) => AsyncIterable<Measure> | Iterable<Measure>;

export const unlimitedTenant = (warrant: Warrant): Promise<Client> =>
  warrant.tenant({ requests_per_minute: 1_000_000 });

export const under = (name: string, value: number, limit: number, unit: string): Measure => ({
  name,
  value: `${value.toFixed(value < 20 ? 1 : 0)} ${unit}`,
  target: `under ${limit} ${unit}`,
  met: value < limit,
});

export const share = (count: number, total: number, digits = 1): string =>
  total === 0 ? 'no cases' : `${count} of ${total} (${((100 * count) / total).toFixed(digits)}%)`;

export const allOf = (name: string, total: number, misses: string[]): Measure => ({
  name,
  value: `${total - misses.length} of ${total}`,
  target: 'all',
  met: total > 0 && misses.length === 0,
  misses,
});

export async function timed<Result>(work: () => Promise<Result>): Promise<{ result: Result; ms: number }> {
  const started = performance.now();
  const result = await work();
  return { result, ms: performance.now() - started };
}

export const percentile = (values: number[], rank: number): number =>
  values.toSorted((one, other) => one - other)[Math.ceil((rank / 100) * values.length) - 1] ?? NaN;
