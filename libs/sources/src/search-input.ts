import { Problem } from '@warrant/contracts';
import { z } from 'zod';
import { clip, tidy } from './reading/text.js';

const MAX_QUERY = 1000;

export const searchText = z.string().trim().min(1).max(MAX_QUERY);

export const maxResults = (most: number) => z.int().min(1).max(most).default(20);

const dateBound = z
  .string()
  .refine(
    (date) => /^\d{4}(-\d\d){0,2}$/.test(date) && z.iso.date().safeParse(firstDay(date)).success,
    'must be a date as YYYY, YYYY-MM or YYYY-MM-DD',
  )
  .optional();

export interface DateRange {
  date_from?: string;
  date_to?: string;
}

/** Both ends are included, and either may be left open. */
export const dateRange = (of: string) => ({
  date_from: dateBound.describe(`Earliest ${of}: YYYY, YYYY-MM or YYYY-MM-DD`),
  date_to: dateBound.describe(`Latest ${of}: YYYY, YYYY-MM or YYYY-MM-DD`),
});

export const datesInOrder = z.refine<DateRange>(
  ({ date_from, date_to }) => !date_from || !date_to || date_from.slice(0, date_to.length) <= date_to,
  { path: ['date_to'], error: 'must not be before date_from' },
);

export const firstDay = (date: string) => `${date}-01-01`.slice(0, 10);

export function lastDay(date: string): string {
  const [year = '', month = '12', day] = date.split('-');
  return `${year}-${month}-${day ?? new Date(Date.UTC(Number(year), Number(month), 0)).getUTCDate()}`;
}

export const describeDates = ({ date_from, date_to }: DateRange) => [
  date_from && `from ${date_from}`,
  date_to && `to ${date_to}`,
];

/** A query with the filters that apply, as a plan and a search log show it. */
export function describeSearch(query: string, filters: (string | undefined)[]): string {
  const applied = filters.filter(Boolean).join(', ');
  return applied ? `${query} (${applied})` : query;
}

/** Makes whatever a model wrote fit `searchText`. */
export const fitQuery = (text: string, length = MAX_QUERY) => clip(tidy(text), length) || '?';

/** The words of a text, free of every character that a query language could read as syntax. */
function wordsOf(text: string): string[] {
  const words = text.match(/[\p{L}\p{N}][\p{L}\p{N}\p{M}]*(?:[-.'][\p{L}\p{N}][\p{L}\p{N}\p{M}]*)*/gu);
  if (!words) throw new Problem('invalid_input', 'The search holds no word to look for.');
  return words;
}

export const phrase = (text: string) => `"${wordsOf(text).join(' ')}"`;

/** For a search in which every word must match: AND adds nothing, and in lower case OR and NOT are no operators. */
export function plainWords(text: string): string[] {
  const words = wordsOf(text);
  return words
    .filter((word, index) => word !== 'AND' || index === 0)
    .map((word) => (/^(AND|OR|NOT)$/.test(word) ? word.toLowerCase() : word));
}

export const operatorNote = (text: string) =>
  /\b(OR|NOT)\b/.test(text)
    ? 'This search has no operators: OR and NOT were read as plain words.'
    : undefined;
