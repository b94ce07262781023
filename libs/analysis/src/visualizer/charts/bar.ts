import { z } from 'zod';
import { quoted } from '../../wording.js';
import { defineChart, label, LABELLED_ROWS, ROW_HEIGHT, value, WIDTH } from '../chart.js';
import { colourBySeries, inSeries } from '../series.js';

export const bar = defineChart({
  name: 'bar',
  noun: 'bar chart',
  input: {
    bars: z
      .array(z.strictObject({ label, value, series: label.optional() }))
      .min(1)
      .max(200),
    value_title: label.optional(),
  },
  draw({ bars, value_title = null }) {
    const color = colourBySeries(bars, (bar) => bar.label);
    const values = bars.map((bar) => ({ ...bar, shown: String(bar.value), end: Math.max(0, bar.value) }));
    return {
      marks: bars.map((bar) => `${bar.value} for ${quoted(bar.label)}${inSeries(bar)}`),
      spec: {
        data: { values },
        width: WIDTH,
        height: { step: ROW_HEIGHT },
        encoding: {
          y: LABELLED_ROWS,
          ...('field' in color && { yOffset: { field: 'series', sort: null } }),
        },
        layer: [
          {
            mark: 'bar',
            encoding: {
              x: {
                field: 'value',
                type: 'quantitative',
                title: value_title,
                stack: null,
                axis: { tickCount: 6 },
              },
              color,
            },
          },
          {
            mark: { type: 'text', align: 'left', dx: 4 },
            encoding: {
              x: { field: 'end', type: 'quantitative', title: value_title },
              text: { field: 'shown' },
            },
          },
        ],
      },
    };
  },
});
