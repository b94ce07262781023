import { z } from 'zod';
import { invalid } from '../../local-tool.js';
import { figure, listed, percent, pValue } from '../../wording.js';
import { numbersOrColumn, requireAtLeast } from '../data/dataset.js';
import { groupsInput, readGroups } from '../data/groups.js';
import { pOfF } from '../maths/distributions.js';
import { deviations, mean, sumOf, sumOfSquares } from '../maths/moments.js';
import { defineMethod } from '../method.js';

export const anova = defineMethod({
  name: 'anova',
  description: 'One-way analysis of variance',
  input: { groups: groupsInput, values: numbersOrColumn.optional() },
  output: {
    f: z.number(),
    p: z.number(),
    df_between: z.int(),
    df_within: z.int(),
    ss_between: z.number(),
    ss_within: z.number(),
    r_squared: z.number(),
    residual_sd: z.number(),
  },
  run(input, data) {
    const groups = readGroups(data, input.groups, input.values);
    requireAtLeast(2, groups, 'groups');
    for (const { name, values } of groups) requireAtLeast(1, values, `value in ${name}`);
    const all = groups.flatMap(({ values }) => values);
    requireAtLeast(groups.length + 1, all, 'values');

    const grandMean = mean(all);
    const centred = groups.map(({ values }) => values.map((value) => value - grandMean));
    const offset = mean(centred.flat());
    const ss_between = sumOf(centred, (values) => values.length * (mean(values) - offset) ** 2);
    const ss_within = sumOf(centred, (values) => sumOfSquares(deviations(values)));
    const [df_between, df_within] = [groups.length - 1, all.length - groups.length];
    const residual_sd = Math.sqrt(ss_within / df_within);
    if (residual_sd === 0) throw invalid('The values do not vary within any group, so F is undefined.');

    const f = ss_between / df_between / (ss_within / df_within);
    const [p, r_squared] = [pOfF(f, df_between, df_within), ss_between / (ss_between + ss_within)];
    const names = listed(
      groups.map(({ name }) => name),
      5,
    );
    return {
      title: `Analysis of variance of ${names}`,
      sentences: [
        `A one-way analysis of variance of ${names} (n = ${all.length}) gives F = ${figure(f)} on ${df_between} and ${df_within} degrees of freedom, ${pValue(p)}; the groups account for ${percent(r_squared)} of the variance.`,
        ...groups.map(
          ({ name, values }) => `The mean of ${name} (n = ${values.length}) is ${figure(mean(values))}.`,
        ),
      ],
      fields: { f, p, df_between, df_within, ss_between, ss_within, r_squared, residual_sd },
    };
  },
});
