import { z } from 'zod';
import { invalid } from '../../local-tool.js';
import { listed, range } from '../../wording.js';
import { labelsOrColumn, numbersOrColumn, requireAtLeast, rowLabels } from '../data/dataset.js';
import type { Interval } from '../maths/distributions.js';
import { fiveNumbers } from '../maths/moments.js';
import { defineMethod, interval } from '../method.js';

export const outliers = defineMethod({
  name: 'outliers',
  description: "The values outside Tukey's fences",
  input: {
    values: numbersOrColumn,
    labels: labelsOrColumn.optional(),
    multiplier: z
      .number()
      .min(0.5)
      .max(10)
      .default(1.5)
      .describe('Interquartile ranges from a quartile to its fence'),
  },
  output: {
    n: z.int(),
    fences: interval,
    outliers: z.array(z.object({ label: z.string(), value: z.number() })),
  },
  run(input, data) {
    const column = data.numbers('values', input.values);
    const rows = data
      .rows(rowLabels(data, input.labels, column), column)
      .map(([label, value]) => ({ label, value }));
    requireAtLeast(5, rows, 'values');
    const { q1, q3 } = fiveNumbers(rows.map(({ value }) => value));
    const reach = input.multiplier * (q3 - q1);
    const fences: Interval = [q1 - reach, q3 + reach];
    const found = rows.filter(({ value }) => value < fences[0] || value > fences[1]);
    if (reach === 0 && found.length > 0) {
      throw invalid(
        `The middle half of ${column.name} is all ${q1}, so Tukey's fences cannot tell outliers apart.`,
      );
    }
    const which =
      found.length > 0 ? `: ${listed(found.map(({ label, value }) => `${value} (${label})`))}` : '';
    return {
      title: `Outliers in ${column.name}`,
      sentences: [
        `Tukey's fences for ${column.name} (n = ${rows.length}), ${input.multiplier} interquartile ranges beyond the quartiles, run from ${range(fences)} and leave ${found.length} outside${which}.`,
      ],
      fields: { n: rows.length, fences, outliers: found },
    };
  },
});
