import { monthInCell } from './months.js';

export const DAY_MS = 24 * 3600 * 1000;

/** `month` counts from 1. A quarter or a year is given by its first month. */
export interface CalendarDate {
  precision: 'year' | 'quarter' | 'month' | 'day';
  year: number;
  month: number;
  day: number;
}

const LONGEST_DATE = 50;
const CLOCK = /[t ,]+\d\d?:\d\d[\d:.]* ?(?:[ap]m)? ?(?:z|utc|[+-]\d\d:?\d\d)?$/;
const FILLER =
  /^(?:fy|cy|m|de|of|st|nd|rd|th|(?:mon|tues?|wed(?:nes)?|thu(?:rs)?|fri|sat(?:ur)?|sun)(?:day)?)$/;
/** A two-digit year is the latest that is no further ahead than this. */
const YEARS_AHEAD = 5;

/** Reads a date or a period as spreadsheets spell them. `dayFirst` settles 03/04/2024. */
export function readDate(cell: string, dayFirst = false): CalendarDate | undefined {
  if (cell.length > LONGEST_DATE) return undefined;
  const text = cell.trim().toLowerCase().replace(CLOCK, '');
  if (/^\d{4}\.(?:\d|\d{3,}|00|1[3-9]|[2-9]\d)$/.test(text)) return fromDecimalYear(Number(text));
  const compact = /^(\d{4})(\d\d)(\d\d)?$/.exec(text)?.slice(1).filter(Boolean);
  const parts = compact ?? (text.match(/\d+|\p{L}+/gu) ?? []).filter((part) => !FILLER.test(part));
  const numbers = parts.filter((part) => /^\d/.test(part));
  const [word, ...otherWords] = parts.filter((part) => !/^\d/.test(part));
  if (otherWords.length > 0 || /^[-−$€£]|%$|^\d+,\d+$/.test(text)) return undefined;
  return word === undefined ? fromNumbers(numbers, dayFirst) : fromWord(word, numbers, parts);
}

function fromNumbers(numbers: string[], dayFirst: boolean): CalendarDate | undefined {
  const isYearFirst = numbers[0]?.length === 4;
  const [year = '', first = '', second = ''] = isYearFirst ? numbers : [numbers.at(-1), ...numbers];
  if (numbers.length === 1) return isYearFirst ? dateOf('year', year) : undefined;
  if (first.length > 2 || numbers.length > 3) return undefined;
  if (numbers.length === 2) return year.length === 4 ? dateOf('month', year, Number(first)) : undefined;
  const [month, day] = dayFirst && !isYearFirst ? [second, first] : [first, second];
  return dateOf('day', year, Number(month), Number(day));
}

function fromWord(word: string, numbers: string[], parts: string[]): CalendarDate | undefined {
  const yearAt = numbers[0]?.length === 4 || (parts[1] === 'q' && parts[0]?.length === 2) ? 0 : -1;
  const year = numbers.at(yearAt) ?? '';
  const [other, ...rest] = numbers.toSpliced(yearAt, 1).map(Number);
  if (rest.length > 0) return undefined;
  if (/^(?:q|qtr|quarter)$/.test(word)) return dateOf('quarter', year, 3 * (other ?? 0) - 2);
  if (/^(?:w|wk|week|kw|cw)$/.test(word))
    return year.length === 4 ? mondayOf(Number(year), other ?? 0) : undefined;
  return dateOf(other === undefined ? 'month' : 'day', year, monthInCell(word), other);
}

/** As R writes a series' time: 1949.083 is February. */
function fromDecimalYear(time: number): CalendarDate | undefined {
  const months = Math.round(time * 12);
  if (Math.abs(time * 12 - months) > 0.07) return undefined;
  return dateOf('month', String(Math.floor(months / 12)), (months % 12) + 1);
}

/** The first ISO week is the one that holds 4 January. */
function mondayOf(year: number, week: number): CalendarDate | undefined {
  if (week < 1 || week > 53) return undefined;
  const weekday = (new Date(Date.UTC(year, 0, 4)).getUTCDay() + 6) % 7;
  const monday = new Date(Date.UTC(year, 0, 4 - weekday + 7 * (week - 1)));
  return dateOf('day', String(monday.getUTCFullYear()), monday.getUTCMonth() + 1, monday.getUTCDate());
}

function dateOf(precision: CalendarDate['precision'], digits: string, month = 1, day = 1) {
  const latest = new Date().getUTCFullYear() + YEARS_AHEAD;
  const year = digits.length === 2 ? latest - ((latest - Number(digits)) % 100) : Number(digits);
  const exists = new Date(Date.UTC(year, month - 1, day)).getUTCMonth() === month - 1;
  return exists && year >= 1500 && year <= 2200 ? { precision, year, month, day } : undefined;
}

export const dayCount = ({ year, month, day }: CalendarDate): number =>
  Date.UTC(year, month - 1, day) / DAY_MS;

export const monthCount = ({ year, month }: CalendarDate): number => 12 * year + month - 1;
