import { z } from 'zod';
import { quoted } from '../../wording.js';
import { defineChart, INK, label, LABELLED_ROWS, ROW_HEIGHT, value, WIDTH } from '../chart.js';

const KINDS = { Critical: '#d55e00', 'Can slip': INK, Slack: '#d9d9d9' };

const task = z
  .strictObject({ label, start: value, end: value, slack: value.min(0).default(0) })
  .refine(({ start, end }) => start <= end, 'must not end before it starts');

export const gantt = defineChart({
  name: 'gantt',
  noun: 'schedule',
  input: { tasks: z.array(task).min(1).max(100), unit: label.optional() },
  draw({ tasks, unit = null }) {
    const values = tasks.flatMap(({ label, start, end, slack }) =>
      slack > 0
        ? [
            { label, start, end, kind: 'Can slip' },
            { label, start: end, end: end + slack, kind: 'Slack' },
          ]
        : [{ label, start, end, kind: 'Critical' }],
    );
    return {
      marks: tasks.map(
        ({ label, start, end, slack }) => `${quoted(label)} from ${start} to ${end} (slack ${slack})`,
      ),
      spec: {
        data: { values },
        width: WIDTH,
        height: { step: ROW_HEIGHT },
        mark: 'bar',
        encoding: {
          y: LABELLED_ROWS,
          x: {
            field: 'start',
            type: 'quantitative',
            title: unit,
            axis: { tickCount: 8, tickMinStep: 1, format: '~f' },
          },
          x2: { field: 'end' },
          color: {
            field: 'kind',
            type: 'nominal',
            title: null,
            scale: { domain: Object.keys(KINDS), range: Object.values(KINDS) },
            legend: { columns: 3 },
          },
        },
      },
    };
  },
});
