import { z } from 'zod';
import { invalid } from '../../local-tool.js';
import { pValue } from '../../wording.js';
import { contingencyInput, readContingency } from '../data/contingency.js';
import type { Fourfold } from '../maths/fourfold.js';
import { sumOf } from '../maths/moments.js';
import { defineMethod } from '../method.js';

const MOST_TABLES = 500_000;

/** Tables as likely as the one observed must count, whatever rounding does to them. */
const TIE = 1e-7;

export const fisherExact = defineMethod({
  name: 'fisher_exact',
  description: "Fisher's exact two-sided test of a table of 2 rows and 2 columns",
  input: contingencyInput,
  output: { p: z.number(), n: z.number() },
  run(input, data) {
    const { counts, subject, layout } = readContingency(data, input);
    const [a = 0, b = 0, c = 0, d = 0, more] = counts.flat();
    if (more !== undefined)
      throw invalid("Fisher's test takes 2 rows and 2 columns. Use chi_squared for more.");
    const [p, n] = [twoSidedP({ a, b, c, d }), a + b + c + d];
    return {
      title: `Fisher's exact test of ${subject}`,
      sentences: [
        `Fisher's exact two-sided test of independence between ${subject} (n = ${n}) gives ${pValue(p)}.`,
        layout,
      ],
      fields: { p, n },
    };
  },
});

/** Walks through every table with the same margins, each one's probability following from the last. */
function twoSidedP({ a, b, c, d }: Fourfold): number {
  const [first, last] = [-Math.min(a, d), Math.min(b, c)];
  if (last - first > MOST_TABLES)
    throw invalid("The counts are too large for Fisher's test. Use chi_squared.");
  const logs = [0];
  for (let shift = first, log = 0; shift < last; shift++) {
    log += Math.log(((b - shift) * (c - shift)) / ((a + shift + 1) * (d + shift + 1)));
    logs.push(log);
  }
  const observed = logs[Math.abs(first)] ?? 0;
  const peak = logs.reduce((most, log) => Math.max(most, log));
  const mass = (limit: number) => sumOf(logs, (log) => (log <= limit ? Math.exp(log - peak) : 0));
  return mass(observed + TIE) / mass(Infinity);
}
