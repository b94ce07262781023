import { z } from 'zod';
import { invalid, LOCAL, toFinding, type LocalTool } from '../local-tool.js';
import { Dataset } from './data/dataset.js';
import { findTable } from './data/find-table.js';
import type { tableInput } from './method.js';
import { anova } from './methods/anova.js';
import { changePoint } from './methods/change-point.js';
import { chiSquared } from './methods/chi-squared.js';
import { describe } from './methods/describe.js';
import { disproportionality } from './methods/disproportionality.js';
import { fisherExact } from './methods/fisher-exact.js';
import { forecast } from './methods/forecast.js';
import { metaAnalysis } from './methods/meta-analysis.js';
import { outliers } from './methods/outliers.js';
import { oddsRatio, riskRatio } from './methods/ratios.js';
import { regression } from './methods/regression.js';
import { tTest } from './methods/t-test.js';
import { trend } from './methods/trend.js';

const METHODS = [
  describe,
  tTest,
  chiSquared,
  fisherExact,
  anova,
  regression,
  riskRatio,
  oddsRatio,
  metaAnalysis,
  disproportionality,
  trend,
  changePoint,
  outliers,
  forecast,
] as const;

type Input = z.infer<typeof tableInput> & { method: string };

const [first, ...others] = METHODS;

export const statisticalAnalysis: LocalTool<Input> = {
  ...LOCAL,
  id: 'statistical_analysis',
  name: 'Statistical analysis',
  description: `Computes on numbers given inline, or on the columns of an uploaded table. Methods: ${METHODS.map(({ name }) => name).join(', ')}.`,
  input: z.discriminatedUnion('method', [
    first.input,
    ...others.map(({ input }) => input),
  ]) as z.ZodType as z.ZodType<Input>,
  output: z.union(METHODS.map(({ output }) => output)),

  async run(input, context) {
    const method = METHODS.find(({ name }) => name === input.method);
    if (!method) throw invalid(`There is no method ${input.method}.`);
    const table = input.document_id
      ? findTable(await context.loadTables(input.document_id), input.table)
      : undefined;
    const data = new Dataset(table, input.decimal, input.summary_rows);
    const results = await method.run(input, data, context.signal);

    // The last guard against NaN: zod takes only finite numbers.
    if (!results.every(({ fields }) => method.output.safeParse(fields).success)) {
      throw invalid('The numbers are too large or too small to compute with. Rescale them.');
    }
    const findings = results.map(({ title, sentences, fields }) =>
      toFinding({ title, sentences: [...sentences, ...data.account], fields }),
    );
    return { findings };
  },
};
