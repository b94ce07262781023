import { z } from 'zod';
import { invalid } from '../../local-tool.js';
import { confidence, figure, pValue } from '../../wording.js';
import { numbersOrColumn, requireAtLeast, type Dataset } from '../data/dataset.js';
import { groupColumns, groupsInput, readGroups, type Group } from '../data/groups.js';
import { around, pOfT, tCritical95 } from '../maths/distributions.js';
import { isNegligible, mean, variance } from '../maths/moments.js';
import { defineMethod, interval } from '../method.js';

const input = {
  values: numbersOrColumn.optional(),
  groups: groupsInput.optional(),
  paired: z.boolean().default(false),
  equal_variance: z.boolean().default(false),
  mu: z.number().default(0).describe('The mean, or difference of means, to test against'),
};

type Input = z.infer<z.ZodObject<typeof input>>;

interface Contrast {
  test: string;
  subject: string;
  groups: Group[];
  estimate: number;
  se: number;
  df: number;
}

export const tTest = defineMethod({
  name: 't_test',
  description: "A two-sided t test of one sample (values), or of two groups: Welch's, Student's or paired",
  input,
  output: {
    estimate: z.number(),
    ci: interval,
    se: z.number(),
    t: z.number(),
    df: z.number(),
    p: z.number(),
  },
  run(input, data) {
    const { test, subject, groups, estimate, se, df } = chooseContrast(input, data);
    const all = groups.flatMap(({ values }) => values);
    if (isNegligible(se, all))
      throw invalid('The values, or their paired differences, do not vary, so t is undefined.');
    const t = (estimate - input.mu) / se;
    const [p, ci] = [pOfT(t, df), around(estimate, tCritical95(df) * se)];
    return {
      title: `The ${test} of ${groups.map(({ name }) => name).join(' and ')}`,
      sentences: [
        `${subject} is ${figure(estimate)} (${confidence(ci)}); a two-sided ${test} against ${input.mu} gives t = ${figure(t)} on ${figure(df)} degrees of freedom, ${pValue(p)}.`,
        ...groups.map(
          ({ name, values }) =>
            `The mean of ${name} (n = ${values.length}) is ${figure(mean(values))}, with a standard deviation of ${figure(Math.sqrt(variance(values)))}.`,
        ),
      ],
      fields: { estimate, ci, se, t, df, p },
    };
  },
});

function chooseContrast({ values, groups, paired, equal_variance }: Input, data: Dataset): Contrast {
  if (paired) {
    if (!Array.isArray(groups)) throw invalid('A paired test needs groups as two lists or two columns.');
    const [first, second] = exactlyTwo(groupColumns(data, groups));
    const pairs = data.rows(first, second);
    return {
      test: 'paired t test',
      subject: `The mean paired difference, ${first.name} minus ${second.name},`,
      groups: [
        { name: first.name, values: pairs.map(([value]) => value) },
        { name: second.name, values: pairs.map(([, value]) => value) },
      ],
      ...meanWithError(pairs.map(([left, right]) => left - right)),
    };
  }
  if (groups !== undefined) return twoSamples(exactlyTwo(readGroups(data, groups, values)), equal_variance);
  if (values === undefined) throw invalid('Give values for one sample, or groups for two.');
  const column = data.numbers('values', values);
  const sample = { name: column.name, values: data.values(column) };
  const subject = `The mean of ${sample.name}`;
  return { test: 'one-sample t test', subject, groups: [sample], ...meanWithError(sample.values) };
}

function twoSamples(groups: [Group, Group], equalVariance: boolean): Contrast {
  const [first, second] = [meanWithError(groups[0].values), meanWithError(groups[1].values)];
  const contrast = {
    subject: `The difference in means, ${groups[0].name} minus ${groups[1].name},`,
    groups,
    estimate: first.estimate - second.estimate,
  };
  if (!equalVariance) {
    const se = Math.hypot(first.se, second.se);
    const df = 1 / ((first.se / se) ** 4 / first.df + (second.se / se) ** 4 / second.df);
    return { ...contrast, test: 'Welch t test', se, df };
  }
  const df = first.df + second.df;
  const pooled = (first.df * variance(groups[0].values) + second.df * variance(groups[1].values)) / df;
  return {
    ...contrast,
    test: 'Student t test',
    se: Math.sqrt(pooled / (first.df + 1) + pooled / (second.df + 1)),
    df,
  };
}

function meanWithError(values: number[]) {
  requireAtLeast(2, values, 'values in each group');
  return { estimate: mean(values), se: Math.sqrt(variance(values) / values.length), df: values.length - 1 };
}

function exactlyTwo<Item>(groups: Item[]): [Item, Item] {
  const [first, second] = groups;
  if (!first || !second || groups.length > 2)
    throw invalid(`A t test compares 2 groups, not ${groups.length}.`);
  return [first, second];
}
