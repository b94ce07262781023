import type { Chart } from '@warrant/contracts';
import type { Point, Series } from './series.js';

const MOST_MARKS = 900;
const LONGEST_TITLE = 120;

export interface Mark extends Point {
  interval?: [number, number];
  flagged?: boolean;
}

/** The visualizer's input for some named lines. Of a very long line it keeps every few marks, and all that are flagged. */
export function plot(
  { calendar, title }: Series,
  caption: string,
  lines: Record<string, Mark[]>,
): Chart['input'] {
  const short = (value: number) => Number(value.toPrecision(9));
  const points = Object.entries(lines).flatMap(([series, marks]) => {
    const stride = Math.ceil(marks.length / MOST_MARKS);
    const kept = marks.filter(
      ({ flagged }, index) => flagged === true || (marks.length - 1 - index) % stride === 0,
    );
    return [...new Map(kept.map((mark) => [mark.at, mark])).values()].map(
      ({ at, value, interval, flagged }) => ({
        ...{ x: calendar.place(at), y: short(value), series },
        ...(interval && { interval: interval.map(short) }),
        ...(flagged && { flagged }),
      }),
    );
  });
  const clipped = (text: string) => text.slice(0, LONGEST_TITLE).toWellFormed();
  return { chart: 'line', title: clipped(`${caption}: ${title}`), y_title: clipped(title), points };
}
