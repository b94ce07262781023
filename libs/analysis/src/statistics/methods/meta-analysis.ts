import { z } from 'zod';
import { invalid } from '../../local-tool.js';
import { confidence, figure, percent, pValue, quoted, range } from '../../wording.js';
import { requireAtLeast } from '../data/dataset.js';
import { measureInput, readStudies, studiesInput, type Study } from '../data/studies.js';
import { pOfChiSquared, pOfZ } from '../maths/distributions.js';
import { asRatio, waldInterval, type Effect } from '../maths/fourfold.js';
import { sum } from '../maths/moments.js';
import * as pooling from '../maths/pooling.js';
import { defineMethod, interval } from '../method.js';

const modelInput = z.enum(['reml', 'dersimonian_laird', 'fixed', 'mantel_haenszel']);
type Model = z.infer<typeof modelInput>;
type Measure = z.infer<typeof measureInput>;

const MODEL_NAMES: Record<Model, string> = {
  reml: 'random-effects (REML)',
  dersimonian_laird: 'random-effects (DerSimonian-Laird)',
  fixed: 'fixed-effect (inverse-variance)',
  mantel_haenszel: 'fixed-effect (Mantel-Haenszel)',
};

/** `estimate`, `se` and `ci` are on the log scale for a ratio; `effect` and `effect_ci` are as a reader sees them. */
const effectOutput = {
  estimate: z.number(),
  se: z.number(),
  ci: interval,
  effect: z.number(),
  effect_ci: interval,
};

export const metaAnalysis = defineMethod({
  name: 'meta_analysis',
  description:
    'Pools studies given as counts, as estimates with 95% limits, or as differences with standard errors',
  input: { model: modelInput.default('reml'), ...studiesInput },
  output: {
    measure: measureInput,
    ...effectOutput,
    z: z.number(),
    p: z.number(),
    q: z.number(),
    q_p: z.number(),
    i2_percent: z.number(),
    tau2: z.number().nullable(),
    prediction_interval: interval.nullable(),
    studies: z.array(z.object({ label: z.string(), ...effectOutput, weight_percent: z.number() })),
  },
  run(input, data) {
    const { measure, studies, notes } = readStudies(data, input);
    requireAtLeast(2, studies, 'usable studies');
    const { pooled, weights, tau2 } = pool(input.model, measure, studies);
    const overall = present(measure, pooled);
    const zScore = overall.estimate / overall.se;
    const p = pOfZ(zScore);

    const q = pooling.cochranQ(studies);
    const q_p = pOfChiSquared(q, studies.length - 1);
    const between = tau2 ?? pooling.derSimonianLairdTau2(studies);
    const i2 = between / (between + pooling.typicalVariance(studies));
    const prediction =
      tau2 === null ? null : present(measure, { ...pooled, variance: pooled.variance + tau2 }).effect_ci;
    const totalWeight = sum(weights);
    const rows = studies.map((study, index) => ({
      label: study.label,
      ...present(measure, study),
      weight_percent: (100 * (weights[index] ?? 0)) / totalWeight,
    }));

    const words = measure.replace('_', ' ');
    const analysis = `${MODEL_NAMES[input.model]} meta-analysis of ${studies.length} studies`;
    return {
      title: `A ${analysis}`,
      sentences: [
        `A ${analysis} gives a pooled ${words} of ${figure(overall.effect)} (${confidence(overall.effect_ci)}, ${pValue(p)}).`,
        `Heterogeneity among the ${studies.length} studies is I-squared = ${percent(i2)}${tau2 === null ? '' : `, tau-squared = ${figure(tau2)}`} (Cochran's Q = ${figure(q)}, ${pValue(q_p)}).`,
        ...(prediction
          ? [`The 95% prediction interval for the ${words} in a new study is ${range(prediction)}.`]
          : []),
        ...notes,
        ...rows.map(
          ({ label, effect, effect_ci, weight_percent }) =>
            `The study ${quoted(label)} has a weight of ${figure(weight_percent)}%, and its ${words} is ${figure(effect)} (${confidence(effect_ci)}).`,
        ),
      ],
      fields: {
        measure,
        ...overall,
        z: zScore,
        p,
        q,
        q_p,
        i2_percent: 100 * i2,
        tau2,
        prediction_interval: prediction,
        studies: rows,
      },
    };
  },
});

function pool(
  model: Model,
  measure: Measure,
  studies: Study[],
): { pooled: Effect; weights: number[]; tau2: number | null } {
  if (model !== 'mantel_haenszel') {
    const estimator = model === 'reml' ? pooling.remlTau2 : pooling.derSimonianLairdTau2;
    const tau2 = model === 'fixed' ? null : estimator(studies);
    const weights = studies.map(({ variance }) => 1 / (variance + (tau2 ?? 0)));
    return { pooled: pooling.inverseVariance(studies, tau2 ?? 0), weights, tau2 };
  }
  const tables = studies.flatMap(({ table }) => table ?? []);
  if (tables.length === 0 || (measure !== 'risk_ratio' && measure !== 'odds_ratio')) {
    throw invalid('The Mantel-Haenszel model needs counts of events.');
  }
  const pooled = pooling.mantelHaenszel(measure, tables);
  if (!Number.isFinite(pooled.estimate) || pooled.variance === 0) {
    throw invalid('The Mantel-Haenszel estimate is undefined, because the same cell is zero in every study.');
  }
  return { pooled, weights: tables.map((table) => pooling.mantelHaenszelWeight(measure, table)), tau2: null };
}

function present(measure: Measure, effect: Effect) {
  const { estimate } = effect;
  const ci = waldInterval(effect);
  const shown = measure === 'difference' ? { ratio: estimate, ci } : asRatio(effect);
  return { estimate, se: Math.sqrt(effect.variance), ci, effect: shown.ratio, effect_ci: shown.ci };
}
