import { counted } from '@warrant/evidence';
import { z } from 'zod';
import { invalid } from '../../local-tool.js';
import { figure, pValue } from '../../wording.js';
import { contingencyInput, readContingency } from '../data/contingency.js';
import { pOfChiSquared } from '../maths/distributions.js';
import { sum, sumOf } from '../maths/moments.js';
import { defineMethod } from '../method.js';

export const chiSquared = defineMethod({
  name: 'chi_squared',
  description: "Pearson's test of independence in a table of counts",
  input: { ...contingencyInput, yates: z.boolean().default(false) },
  output: { chi_squared: z.number(), df: z.int(), p: z.number(), n: z.number(), least_expected: z.number() },
  run(input, data) {
    const { counts, rowTotals, columnTotals, subject, layout } = readContingency(data, input);
    const df = (rowTotals.length - 1) * (columnTotals.length - 1);
    if (input.yates && df > 1)
      throw invalid("Yates's correction applies only to a table of 2 rows and 2 columns.");
    const n = sum(rowTotals);
    const expected = rowTotals.flatMap((row) => columnTotals.map((column) => (row * column) / n));
    const observed = counts.flat();
    const statistic = sumOf(expected, (count, cell) => {
      const gap = Math.abs((observed[cell] ?? 0) - count);
      return (input.yates ? Math.max(0, gap - 0.5) : gap) ** 2 / count;
    });
    const [p, least] = [pOfChiSquared(statistic, df), Math.min(...expected)];
    const caution =
      least < 5 ? `, which is unreliable because an expected count is only ${figure(least)}` : '';
    return {
      title: `Chi-squared test of ${subject}`,
      sentences: [
        `Pearson's test of independence between ${subject} (n = ${n}), ${input.yates ? 'with' : 'without'} Yates's correction, gives chi-squared = ${figure(statistic)} on ${counted(df, 'degree')} of freedom, ${pValue(p)}${caution}.`,
        layout,
      ],
      fields: { chi_squared: statistic, df, p, n, least_expected: least },
    };
  },
});
