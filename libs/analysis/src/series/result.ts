import type { Chart } from '@warrant/contracts';

/** The headings of a result, in order. A mission fills its sections from them. */
export const PARTS = [
  'Conclusion',
  'Latest',
  'Anomalies',
  'Furthest from the pattern',
  'Trend',
  'Period by period',
  'Shifts',
  'Season',
  'Forecast',
  'Back-test',
  'Cautions',
  'Data',
  'Method',
  'Values',
] as const;

export type Part = (typeof PARTS)[number];

interface Grid {
  columns: string[];
  rows: string[][];
}

/** A statement may be cited alone, so each names what it speaks of. A falsy one does not apply. */
export type Content = string | Grid | false | undefined;

export interface Result {
  parts: Partial<Record<Part, Content[]>>;
  charts: Partial<Record<Part, Chart['input']>>;
  statistics: Record<string, unknown>;
}
