import { monthNames } from './months.js';
import { DAY_MS, dayCount, monthCount, type CalendarDate } from './dates.js';

/** Counts a series' periods from 0, and names them. */
export interface Calendar {
  /** One period, such as "month". */
  unit: string;
  /** Periods in a seasonal cycle. 1 where there is none, and undefined where only the values can tell. */
  season?: number;
  perYear?: number;
  label(at: number): string;
  /** Where it stands on a chart: an ISO date, or a number. */
  place(at: number): string | number;
  /** Its name in every cycle, such as "July". */
  phase?(at: number): string;
}

/** A calendar, and the period of each date that it was made for. */
export interface Timeline {
  calendar: Calendar;
  times: number[];
}

/** In days. A monthly reading may be taken early one month and late the next. */
const LEAST_BETWEEN_MONTHS = 15;

const gcd = (left: number, right: number): number => (right === 0 ? left : gcd(right, left % right));

/** The longest stride on which all the counts fall. */
function strides(counts: number[], otherwise = 1) {
  const first = counts.reduce((least, count) => Math.min(least, count));
  const stride = counts.reduce((common, count) => gcd(count - first, common), 0) || otherwise;
  return { first, stride, times: counts.map((count) => (count - first) / stride) };
}

const isoDay = (days: number) => new Date(days * DAY_MS).toISOString().slice(0, 10);
const WEEKDAYS = ['Monday', 'Tuesday', 'Wednesday', 'Thursday', 'Friday', 'Saturday', 'Sunday'];
/** Days since the Monday before 1970, which began on a Thursday. */
const MONDAY = 3;
const weekday = (days: number) => (((days + MONDAY) % 7) + 7) % 7;

/** Dates that fall once a month, a quarter or a year stand for that period, whichever day they name. */
export function timelineOf(dates: CalendarDate[]): Timeline {
  const days = dates.map(dayCount);
  const distinct = [...new Set(days)].sort((left, right) => left - right);
  const areApart = distinct.every(
    (day, index) => day - (distinct[index - 1] ?? -Infinity) >= LEAST_BETWEEN_MONTHS,
  );
  const isMonthly = areApart && new Set(dates.map(monthCount)).size === distinct.length;
  const isFourWeekly = distinct.length > 2 && strides(days).stride === 28;
  return isMonthly && !isFourWeekly ? byMonths(dates) : byDays(days);
}

function byMonths(dates: CalendarDate[]): Timeline {
  const written = { year: 12, quarter: 3, month: 1, day: 1 }[dates[0]?.precision ?? 'month'];
  const { first, stride, times } = strides(dates.map(monthCount), written);
  const year = (at: number) => String(Math.floor((first + at * stride) / 12));
  const month = (at: number) => (first + at * stride) % 12;
  const quarter = (at: number) => `Q${Math.floor(month(at) / 3) + 1}`;
  const iso = (at: number) => `${year(at)}-${String(month(at) + 1).padStart(2, '0')}`;
  const calendar: Calendar = {
    unit: { 1: 'month', 3: 'quarter', 12: 'year' }[stride] ?? 'period',
    season: 12 % stride === 0 ? 12 / stride : 1,
    perYear: 12 / stride,
    label: stride % 12 === 0 ? year : stride === 3 ? (at) => `${year(at)}-${quarter(at)}` : iso,
    place: stride % 12 === 0 ? year : iso,
    phase: stride === 3 ? quarter : (at) => monthNames()[month(at)] ?? '',
  };
  return { calendar, times };
}

function byDays(days: number[]): Timeline {
  const { first, stride, times } = strides(days);
  const label = (at: number) => isoDay(first + at * stride);
  if (stride > 1) {
    const [unit, season] = stride === 7 ? ['week', 52] : ['period', 1];
    const phase = (at: number) => `the week of ${label(at).slice(5)}`;
    return { calendar: { unit, season, perYear: 365.25 / stride, label, place: label, phase }, times };
  }
  if (times.some((at) => at > 14) && days.every((day) => weekday(day) < 5)) return byWorkingDays(days);
  const phase = (at: number) => WEEKDAYS[weekday(first + at)] ?? '';
  return { calendar: { unit: 'day', season: 7, perYear: 365.25, label, place: label, phase }, times };
}

function byWorkingDays(days: number[]): Timeline {
  const { first, times } = strides(days.map((day) => 5 * Math.floor((day + MONDAY) / 7) + weekday(day)));
  const dayOf = (at: number) => first + at + 2 * Math.floor((first + at) / 5) - MONDAY;
  const label = (at: number) => isoDay(dayOf(at));
  const phase = (at: number) => WEEKDAYS[weekday(dayOf(at))] ?? '';
  return { calendar: { unit: 'working day', season: 5, perYear: 261, label, place: label, phase }, times };
}

/** Times that are plain numbers, such as study days. */
export function numberedTimeline(name: string, numbers: number[]): Timeline {
  const { first, stride, times } = numbers.every(Number.isSafeInteger)
    ? strides(numbers)
    : { first: 0, stride: 1, times: numbers };
  const place = (at: number) => first + at * stride;
  const unit = stride === 1 ? `unit of ${name}` : `step of ${stride} in ${name}`;
  return { calendar: { unit, label: (at) => `${name} ${place(at)}`, place }, times };
}

/** Rows in the order in which they stand. */
export function rowTimeline(labels: string[]): Timeline {
  const label = (at: number) => labels[at] ?? `row ${at + 1}`;
  return { calendar: { unit: 'row', label, place: (at) => at + 1 }, times: labels.map((_, row) => row) };
}
