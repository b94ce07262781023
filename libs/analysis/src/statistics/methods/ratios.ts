import { z } from 'zod';
import { invalid } from '../../local-tool.js';
import { confidence, figure, percent, pValue, quoted } from '../../wording.js';
import { armsInput, readArms } from '../data/arms.js';
import { pOfZ } from '../maths/distributions.js';
import { asRatio, hasZeroCell, isUninformative, logRatio, type Ratio } from '../maths/fourfold.js';
import { defineMethod, interval, type Method } from '../method.js';

export const riskRatio = ratioMethod('risk_ratio');
export const oddsRatio = ratioMethod('odds_ratio');

function ratioMethod(measure: Ratio): Method {
  const words = measure.replace('_', ' ');
  return defineMethod({
    name: measure,
    description: `The ${words} and risk difference of a group against its control, with one result for each row`,
    input: armsInput,
    output: {
      label: z.string(),
      ratio: z.number(),
      ci: interval,
      p: z.number(),
      risk: z.number(),
      control_risk: z.number(),
      risk_difference: z.number(),
    },
    run: (input, data) =>
      readArms(data, input).map((table, _, all) => {
        const { label, a, b, c, d } = table;
        if (isUninformative(measure, table)) {
          throw invalid(
            `The ${words} of ${quoted(label)} is undefined: everyone in both groups had the same outcome.`,
          );
        }
        const effect = logRatio(measure, table);
        const { ratio, ci } = asRatio(effect);
        const p = pOfZ(effect.estimate / Math.sqrt(effect.variance));
        const [risk, control_risk] = [a / (a + b), c / (c + d)];
        const risk_difference = risk - control_risk;
        const of = all.length > 1 || input.labels ? ` for ${quoted(label)}` : '';
        const counts = `${a} of ${a + b} (${percent(risk)}) against ${c} of ${c + d} (${percent(control_risk)}) in the control group`;
        const correction = hasZeroCell(table) ? ', after adding 0.5 to each cell because one is zero' : '';
        return {
          title: `The ${words}${of}`,
          sentences: [
            `With events in ${counts}, the ${words}${of} is ${figure(ratio)} (Wald ${confidence(ci)}, ${pValue(p)})${correction}.`,
            `With events in ${counts}, the risk difference${of} is ${figure(100 * risk_difference)} percentage points.`,
          ],
          fields: { label, ratio, ci, p, risk, control_risk, risk_difference },
        };
      }),
  });
}
