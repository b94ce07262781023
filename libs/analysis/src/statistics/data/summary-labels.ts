import { nameKey } from './find-table.js';

const LONGEST_LABEL = 100;

/** For each statistic, the words that seldom mean anything else, then those that often do. */
const WORDS = {
  sum: ['total|totals|subtotal|sub total|sum|overall|gesamt|summe', 'all|combined|pooled|ergebnis'],
  mean: ['mean|mittelwert|moyenne', 'average|avg'],
  median: ['median', ''],
  deviation: ['standard deviation|std deviation|std dev|stdev|stddev', 'sd|std'],
  error: ['standard error|std error|std err', 'se|sem'],
  variance: ['', 'variance|var'],
  count: ['', 'n|count|number|sample size'],
  min: ['', 'min|minimum'],
  max: ['', 'max|maximum'],
  range: ['', 'range'],
  other: ['', 'cv|rsd|ci|iqr|q1|q3|quartile|percentile|mode|skewness|kurtosis|missing'],
} as const;

export type Statistic = keyof typeof WORDS;

export interface SummaryLabel {
  text: string;
  statistic: Statistic;
  /** "Total" is plain. "SD", "Max" and "Total cholesterol" may well be data. */
  isPlain: boolean;
  /** The rest of the label, such as the "a" of "A Total". */
  subject: string;
}

const PATTERNS = (Object.keys(WORDS) as Statistic[])
  .flatMap((statistic) =>
    WORDS[statistic].flatMap((words, rank) =>
      words
        ? [{ statistic, isPlain: rank === 0, pattern: new RegExp(`^(?:${words})(?: |$)| (?:${words})$`) }]
        : [],
    ),
  )
  .sort((left, right) => Number(right.isPlain) - Number(left.isPlain));

/** A label without its brackets and punctuation. A slash stays, so that "beats/min" is one word. */
export const labelKey = (cell: string): string =>
  nameKey(
    cell
      .slice(0, LONGEST_LABEL)
      .replace(/(?<=\S) ?[(±].*/, '')
      .replaceAll('.', '')
      .replace(/[^\p{L}\p{N}/]/gu, ' '),
  );

export function readSummaryLabel(cell: string): SummaryLabel | undefined {
  if (cell.length > LONGEST_LABEL || !/\p{L}/u.test(cell)) return undefined;
  const key = labelKey(cell).replace(/^grand /, '');
  const found = PATTERNS.find(({ pattern }) => pattern.test(key));
  if (!found) return undefined;
  const subject = key.replace(found.pattern, '');
  return { text: cell.trim(), statistic: found.statistic, isPlain: found.isPlain && !subject, subject };
}
