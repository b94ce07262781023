import { z } from 'zod';
import { quoted } from '../../wording.js';
import { defineChart, label } from '../chart.js';

const LEVELS = [1, 2, 3, 4, 5];
const CELL = 76;
const LINE_HEIGHT = 17;
const NUMBERS_PER_LINE = 4;

const level = z.int().min(1).max(5);

export const riskMatrix = defineChart({
  name: 'risk_matrix',
  noun: 'risk matrix',
  input: {
    risks: z
      .array(
        z.strictObject({
          label,
          likelihood: level,
          impact: level,
          number: z.int().min(1).max(99).optional(),
        }),
      )
      .min(1)
      .max(20),
  },
  draw({ risks }) {
    // A cell holds the risks' numbers, and a key names them, so that no label overflows its cell.
    const cells = LEVELS.flatMap((likelihood) =>
      LEVELS.map((impact) => {
        const numbers = risks.flatMap((risk, index) =>
          risk.likelihood === likelihood && risk.impact === impact ? (risk.number ?? index + 1) : [],
        );
        const lines = LEVELS.map((_, line) =>
          numbers.slice(line * NUMBERS_PER_LINE, (line + 1) * NUMBERS_PER_LINE).join(' '),
        ).filter(Boolean);
        return {
          likelihood,
          impact,
          shade: shadeOf(likelihood * impact),
          lines: lines.join('\n'),
          lift: -7 * (lines.length - 1),
        };
      }),
    );
    const key = risks.map(({ label, number }, index) => ({
      entry: `${number ?? index + 1}. ${label}`,
      top: 8 + index * LINE_HEIGHT,
    }));
    const place = {
      x: {
        field: 'impact',
        type: 'ordinal',
        title: 'Impact',
        axis: { labelAngle: 0, ticks: false, domain: false, labelPadding: 6 },
      },
      y: {
        field: 'likelihood',
        type: 'ordinal',
        title: 'Likelihood',
        sort: 'descending',
        axis: { ticks: false, domain: false, labelPadding: 6 },
      },
    } as const;
    return {
      marks: risks.map(
        ({ label, likelihood, impact }) => `${quoted(label)} (likelihood ${likelihood}, impact ${impact})`,
      ),
      spec: {
        data: { values: cells },
        width: CELL * LEVELS.length,
        height: CELL * LEVELS.length,
        layer: [
          {
            mark: { type: 'rect', stroke: 'white', strokeWidth: 2 },
            encoding: { ...place, fill: { field: 'shade', type: 'nominal', scale: null } },
          },
          {
            mark: {
              type: 'text',
              fontWeight: 'bold',
              lineBreak: '\n',
              lineHeight: 14,
              dy: { expr: 'datum.lift' },
            },
            encoding: { ...place, text: { field: 'lines' } },
          },
          {
            data: { values: key },
            mark: { type: 'text', align: 'left', x: CELL * LEVELS.length + 16, y: { expr: 'datum.top' } },
            encoding: { text: { field: 'entry' } },
          },
        ],
      },
    };
  },
});

function shadeOf(score: number): string {
  if (score >= 15) return '#ee8a7d';
  if (score >= 10) return '#f7bd7e';
  return score >= 5 ? '#fbe9a6' : '#d5ead0';
}
