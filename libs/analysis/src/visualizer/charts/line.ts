import { z } from 'zod';
import { invalid } from '../../local-tool.js';
import { figure, listed } from '../../wording.js';
import { defineChart, isoDate, label, value } from '../chart.js';
import { colourBySeries, inSeries } from '../series.js';

const MOST_DOTS = 60;
const ALARM = '#c62828';

const point = z.strictObject({
  x: z.union([value, isoDate], 'expected a number, YYYY, YYYY-MM or YYYY-MM-DD'),
  y: value,
  series: label.optional(),
  interval: z.tuple([value, value]).optional(),
  flagged: z.boolean().optional().describe('Draws a ring around the point'),
});
type Point = z.infer<typeof point>;

function outlineOf(points: Point[]): string {
  const lines = [...new Set(points.map(({ series }) => series))].map((name) => {
    const own = points.filter(({ series }) => series === name);
    const ends = [own[0], own.at(-1)].flatMap((end) => (end ? `${figure(end.y)} (${end.x})` : []));
    const band = own.some(({ interval }) => interval) ? ', with its interval shaded' : '';
    return `${name ?? 'The line'} runs from ${ends.join(' to ')}${band}.`;
  });
  const flagged = points.filter((point) => point.flagged).map(({ x }) => x);
  return [...lines, ...(flagged.length > 0 ? [`Ringed: ${listed(flagged)}.`] : [])].join(' ');
}

export const lineChart = defineChart({
  name: 'line',
  noun: 'line chart',
  input: { points: z.array(point).min(2).max(2_000), x_title: label.optional(), y_title: label.optional() },
  draw({ points, x_title = null, y_title = null }) {
    if (new Set(points.map(({ x }) => typeof x)).size > 1)
      throw invalid('Give every x as a number, or every x as a date.');
    const color = colourBySeries(points, ({ x }) => String(x));
    const isDated = points.some(({ x }) => typeof x === 'string');
    const values = points.map(({ x, y, series, interval, flagged }) => ({
      flagged,
      x: typeof x === 'string' ? Date.parse(x) : x,
      y,
      series,
      lower: interval?.[0],
      upper: interval?.[1],
    }));
    const banded = values.filter(({ lower }) => lower !== undefined);
    const yAxis = { type: 'quantitative', title: y_title, scale: { zero: false } } as const;
    return {
      marks: points.map((point) => `${point.y} at ${point.x}${inSeries(point)}`),
      outline: outlineOf(points),
      spec: {
        width: 560,
        height: 220,
        encoding: {
          x: isDated
            ? { field: 'x', type: 'temporal', title: x_title, scale: { type: 'utc' }, axis: { tickCount: 6 } }
            : {
                field: 'x',
                type: 'quantitative',
                title: x_title,
                scale: { zero: false, nice: false },
                axis: {
                  format: '~f',
                  tickCount: 6,
                  ...(values.every(({ x }) => Number.isInteger(x)) && { tickMinStep: 1 }),
                },
              },
          color,
        },
        layer: [
          {
            data: { values: banded },
            // An area needs two points to be seen.
            mark:
              banded.length > 1
                ? { type: 'area', opacity: 0.2 }
                : { type: 'rule', strokeWidth: 6, opacity: 0.4 },
            encoding: { y: { field: 'lower', ...yAxis }, y2: { field: 'upper' } },
          },
          {
            data: { values },
            mark: { type: 'line', point: points.length <= MOST_DOTS },
            encoding: { y: { field: 'y', ...yAxis } },
          },
          {
            data: { values: values.filter(({ flagged }) => flagged) },
            mark: { type: 'point', size: 160, strokeWidth: 2, opacity: 1 },
            encoding: { y: { field: 'y', ...yAxis }, color: { value: ALARM } },
          },
        ],
      },
    };
  },
});
