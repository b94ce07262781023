import { z } from 'zod';
import { invalid } from '../../local-tool.js';
import { quoted } from '../../wording.js';
import { defineChart, INK, isoDate, label, ROW_HEIGHT, WIDTH } from '../chart.js';

export const timeline = defineChart({
  name: 'timeline',
  noun: 'timeline',
  input: {
    events: z
      .array(z.strictObject({ label, date: isoDate, end: isoDate.optional() }))
      .min(1)
      .max(100),
  },
  draw({ events }) {
    const values = events
      .toSorted((left, right) => Date.parse(left.date) - Date.parse(right.date))
      .map(({ label, date, end }, row) => {
        // An end of "2020" is not before a start of "2020-06".
        if (end && end < date.slice(0, end.length)) throw invalid(`${quoted(label)} ends before it starts.`);
        const from = Date.parse(date);
        return {
          row,
          label,
          when: end ? `${date} to ${end}` : date,
          from,
          to: Math.max(from, Date.parse(end ?? date)),
        };
      });
    const time = {
      type: 'temporal',
      title: null,
      scale: { type: 'utc', padding: 12 },
      axis: { tickCount: 6 },
    } as const;
    return {
      marks: values.map(({ label, when }) => `${quoted(label)} (${when})`),
      spec: {
        data: { values },
        width: WIDTH,
        height: { step: ROW_HEIGHT },
        encoding: {
          y: {
            field: 'row',
            type: 'ordinal',
            axis: { grid: true, labels: false, ticks: false, domain: false, title: null },
          },
        },
        layer: [
          {
            mark: { type: 'rule', color: INK, strokeWidth: 10, strokeCap: 'round' },
            encoding: { x: { field: 'from', ...time }, x2: { field: 'to' } },
          },
          {
            mark: { type: 'circle', color: INK, size: 100, opacity: 1 },
            encoding: { x: { field: 'from', ...time } },
          },
          { mark: { type: 'text', align: 'right', x: -10 }, encoding: { text: { field: 'label' } } },
          { mark: { type: 'text', align: 'left', x: WIDTH + 10 }, encoding: { text: { field: 'when' } } },
        ],
      },
    };
  },
});
