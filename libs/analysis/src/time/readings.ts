import { timelineOf } from './calendar.js';
import { readDate } from './dates.js';

/**
 * The ways in which all the cells are dates, likeliest first. 01/02/2024 is read in the way that leaves the fewest
 * gaps between the dates, and then the longest periods.
 */
export const readingsOf = (cells: string[]) =>
  [false, true]
    .map((dayFirst) => cells.flatMap((cell) => readDate(cell, dayFirst) ?? []))
    .filter((dates) => dates.length > 0 && dates.length === cells.length)
    .map((dates) => ({ ...timelineOf(dates), dates }))
    .map((reading) => ({ ...reading, length: reading.times.reduce((most, at) => Math.max(most, at)) }))
    .sort(
      (left, right) =>
        left.length - right.length || (left.calendar.perYear ?? 0) - (right.calendar.perYear ?? 0),
    );
