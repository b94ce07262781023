import { z } from 'zod';
import { invalid } from '../../local-tool.js';
import { confidence, figure, quoted } from '../../wording.js';
import { countColumn, countsOrColumn, readFourfolds } from '../data/arms.js';
import { labelsOrColumn } from '../data/dataset.js';
import { asRatio, hasZeroCell, logRatio, type Fourfold } from '../maths/fourfold.js';
import { defineMethod, interval } from '../method.js';

export const disproportionality = defineMethod({
  name: 'disproportionality',
  description: 'The PRR and ROR of spontaneous adverse event reports, with one result for each row',
  input: {
    a: countsOrColumn.describe('Reports of the drug with the event'),
    b: countsOrColumn.describe('Reports of the drug with other events'),
    c: countsOrColumn.describe('Reports of other drugs with the event'),
    d: countsOrColumn.describe('Reports of other drugs with other events'),
    labels: labelsOrColumn.optional(),
  },
  output: {
    label: z.string(),
    prr: z.number(),
    prr_ci: interval,
    ror: z.number(),
    ror_ci: interval,
    chi_squared: z.number(),
    signal: z.boolean(),
  },
  run(input, data) {
    const cell = (field: keyof Fourfold) => countColumn(data, field, input[field]);
    return readFourfolds(data, [cell('a'), cell('b'), cell('c'), cell('d')], input.labels).map(
      (table, _, all) => {
        const { label, a, b, c, d } = table;
        const margins = (a + b) * (c + d) * (a + c) * (b + d);
        if (margins === 0)
          throw invalid(`${quoted(label)} has no reports in a whole row or column of its table.`);
        const [prr, ror] = [asRatio(logRatio('risk_ratio', table)), asRatio(logRatio('odds_ratio', table))];
        const n = a + b + c + d;
        const chi_squared = (n * Math.max(0, Math.abs(a * d - b * c) - n / 2) ** 2) / margins;
        const signal = a >= 3 && prr.ratio >= 2 && chi_squared >= 4;
        const of = all.length > 1 || input.labels ? ` for ${quoted(label)}` : '';
        const correction = hasZeroCell(table) ? ', after adding 0.5 to each cell because one is zero' : '';
        return {
          title: `Disproportionality of reports${of}`,
          sentences: [
            `With the event in ${a} of ${a + b} reports of the drug and ${c} of ${c + d} reports of other drugs, the proportional reporting ratio (PRR)${of} is ${figure(prr.ratio)} (${confidence(prr.ci)}) and the reporting odds ratio (ROR) is ${figure(ror.ratio)} (${confidence(ror.ci)})${correction}.`,
            `With a Yates chi-squared of ${figure(chi_squared)}, the reports${of} ${signal ? 'meet' : 'do not meet'} the Evans criteria for a signal (at least 3 reports, a PRR of at least 2 and a chi-squared of at least 4).`,
            'Disproportionality compares how often events are reported; it is not a rate or a risk, and does not show that the drug caused the event.',
          ],
          fields: {
            label,
            prr: prr.ratio,
            prr_ci: prr.ci,
            ror: ror.ratio,
            ror_ci: ror.ci,
            chi_squared,
            signal,
          },
        };
      },
    );
  },
});
