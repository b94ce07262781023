import { capitalise } from '@warrant/contracts';
import { z } from 'zod';
import { invalid } from '../../local-tool.js';
import { quoted } from '../../wording.js';
import { defineChart, INK, label, ROW_HEIGHT, value } from '../chart.js';

const WIDTH = 340;

/** The names are those of a meta-analysis result, so that its `studies` can be passed as they are. */
const effect = z.object({ effect: value, effect_ci: z.tuple([value, value]) });

export const forest = defineChart({
  name: 'forest',
  noun: 'forest plot',
  input: {
    measure: z.enum(['risk_ratio', 'odds_ratio', 'hazard_ratio', 'difference']),
    studies: z
      .array(effect.extend({ label, weight_percent: z.number().min(0).max(100).optional() }))
      .min(1)
      .max(100),
    pooled: effect.optional(),
  },
  draw({ measure, studies, pooled }) {
    const isRatio = measure !== 'difference';
    const rows = [
      ...studies,
      ...(pooled ? [{ ...pooled, label: 'Pooled', weight_percent: undefined }] : []),
    ].map(({ label, effect, effect_ci: [lower, upper], weight_percent }, row) => {
      if (effect < lower || effect > upper)
        throw invalid(`The interval of ${quoted(label)} does not enclose its effect.`);
      if (isRatio && lower <= 0) throw invalid(`The interval of the ratio ${quoted(label)} must be above 0.`);
      const shown = `${brief(effect)} (${brief(lower)} to ${brief(upper)})`;
      return { row, label, effect, lower, upper, shown, area: 30 + 6 * Math.min(weight_percent ?? 5, 60) };
    });
    const noEffect = isRatio ? 1 : 0;
    const limits = [noEffect, ...rows.flatMap(({ lower, upper }) => [lower, upper])];
    const [least, most] = [Math.min(...limits), Math.max(...limits)];
    const x = {
      type: 'quantitative',
      title: `${capitalise(measure.replace('_', ' '))} (95% CI)`,
      scale: {
        type: isRatio ? 'log' : 'linear',
        domain: [least, most] as [number, number],
        nice: false,
        padding: 16,
      },
      axis: {
        grid: false,
        ...(isRatio ? { values: ratioTicks(least, most), format: '~g' } : { tickCount: 6 }),
      },
    } as const;
    const y = { field: 'row', type: 'ordinal', axis: null } as const;
    const at = (field: string) => ({ x: { field, ...x }, y });
    return {
      marks: rows.map(({ label, shown }) => `${shown} for ${quoted(label)}`),
      spec: {
        data: { values: rows },
        width: WIDTH,
        height: { step: ROW_HEIGHT },
        layer: [
          {
            data: { values: [{ noEffect }] },
            mark: { type: 'rule', strokeDash: [4, 3], color: '#777' },
            encoding: { x: { field: 'noEffect', ...x } },
          },
          { mark: 'rule', encoding: { ...at('lower'), x2: { field: 'upper' } } },
          {
            data: { values: rows.slice(0, studies.length) },
            mark: { type: 'square', color: INK, opacity: 1 },
            encoding: { ...at('effect'), size: { field: 'area', type: 'quantitative', scale: null } },
          },
          {
            data: { values: rows.slice(studies.length) },
            mark: { type: 'point', shape: 'diamond', filled: true, size: 260, color: 'black', opacity: 1 },
            encoding: at('effect'),
          },
          { mark: { type: 'text', align: 'right', x: -10 }, encoding: { y, text: { field: 'label' } } },
          { mark: { type: 'text', align: 'left', x: WIDTH + 10 }, encoding: { y, text: { field: 'shown' } } },
        ],
      },
    };
  },
});

/** Two decimals, unless they would hide a small value or round a limit on to 1. */
function brief(number: number): string {
  const rounded = number.toFixed(2);
  if (Number(rounded) === number) return rounded;
  if (Math.abs(number) < 0.1) return number.toPrecision(2);
  return rounded === '1.00' ? number.toFixed(3) : rounded;
}

function ratioTicks(least: number, most: number): number[] {
  if (most / least < 4) return [0.25, 0.5, 0.67, 0.8, 0.9, 1, 1.1, 1.25, 1.5, 2, 3];
  const decades = Array.from({ length: 13 }, (_, index) => Number(`1e${index - 6}`));
  return most / least > 500 ? decades : decades.flatMap((decade) => [decade, 2 * decade, 5 * decade]);
}
