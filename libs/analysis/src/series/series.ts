import { counted } from '@warrant/evidence';
import type { Calendar } from '../time/calendar.js';

export const MOST_POINTS = 5_000;
export const MOST_SERIES = 12;

export interface Point {
  /** Its period in the calendar. */
  at: number;
  value: number;
}

export interface Series {
  /** As a sentence calls it. */
  name: string;
  /** As a title or an axis calls it. */
  title: string;
  calendar: Calendar;
  /** In order of time. A period that has no value has no point. */
  points: Point[];
  /** Where the values are from, and what was done to read them. */
  account: string[];
}

export const valuesOf = (points: Point[]): number[] => points.map(({ value }) => value);

export function endsOf(points: Point[]): [first: Point, last: Point] {
  const [first, last] = [points[0], points.at(-1)];
  if (!first || !last) throw new Error('A series has no points');
  return [first, last];
}

/** Such as "from 1871 to 1970". */
export function spanOf(calendar: Calendar, points: Point[]): string {
  const [first, last] = endsOf(points);
  return `from ${calendar.label(first.at)} to ${calendar.label(last.at)}`;
}

export const periods = (count: number, { unit }: Calendar): string =>
  counted(count, unit, unit.replace(/(?= of )|$/, 's'));

export const isEvenlyTimed = (points: Point[]): boolean => points.every(({ at }) => Number.isInteger(at));

export function missingCount(points: Point[]): number {
  const [first, last] = endsOf(points);
  return isEvenlyTimed(points) ? last.at - first.at + 1 - points.length : 0;
}

/** The first periods, up to `most`, that lie between two points. */
export function missingPeriods(points: Point[], most: number): number[] {
  const missing: number[] = [];
  points.forEach(({ at }, index) => {
    const next = points[index + 1]?.at ?? at;
    for (let gap = at + 1; gap < next && missing.length < most; gap++) missing.push(gap);
  });
  return missing;
}
