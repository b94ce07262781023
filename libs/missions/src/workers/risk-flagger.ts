import { StatedClaim } from '@warrant/contracts';
import { z } from 'zod';
import { claimsCell, defineWorker, inOrderOf, noneHolds, ratingCell, selfRating, table } from '../worker.js';

const Severity = z.enum(['fatal_or_life_threatening', 'serious', 'moderate', 'minor', 'not_stated']);
const Likelihood = z.enum(['common', 'uncommon', 'rare', 'not_stated']);

const Risk = z.object({
  risk: StatedClaim,
  severity: Severity,
  likelihood: Likelihood,
  mitigation: StatedClaim.nullable(),
});

export const riskFlagger = defineWorker({
  id: 'risk_flagger',
  name: 'Risk flagger',
  description: 'Lists risks with their severity, likelihood and stated mitigation, the gravest first.',
  tier: 'standard',
  seconds: 25,
  tools: ['fda_database', 'rag_search'],
  mayFindNothing: true,
  instructions: `You are the risk flagger. List the distinct risks that the evidence ties to the subject of the question, ten at most. The boxed warning of a product that the question is about is always one. A risk is an outcome: a group at risk belongs in that outcome's claim.
- risk: one claim on what can happen and to whom, with how often where the source says.
- severity: of the outcome when it occurs, however rare. "serious" means hospital care or lasting harm, and "moderate" that it needs treatment or a halt, and "minor" that it passes by itself; "not_stated" if the sources do not show it.
- likelihood: "common" at 1 in 100 or more, "uncommon" from 1 in 1,000, "rare" below that. It is "not_stated" unless the cited sentences give a frequency or call it one of these. Counts of spontaneous reports are not rates.
- mitigation: one claim on what a source says reduces the risk, attributed to it ("The label advises…"); null if none does.`,
  reply: z.object({ risks: z.array(Risk), ...selfRating }),

  check({ risks }, checking) {
    const gravest = risks
      .filter(({ severity }) => severity === 'fatal_or_life_threatening')
      .map(({ risk }) => risk);
    return noneHolds(gravest, checking)
      ? 'None of the gravest risks is borne out by the sentences that it cites.'
      : undefined;
  },

  section: {
    heading: 'Risk register',
    present: ({ risks }, presenting) =>
      table(
        ['Risk', 'Severity', 'Likelihood', 'Mitigation'],
        risks
          .toSorted(inOrderOf(Likelihood.options, ({ likelihood }) => likelihood))
          .sort(inOrderOf(Severity.options, ({ severity }) => severity))
          .map(({ risk, severity, likelihood, mitigation }) => [
            claimsCell([risk], presenting),
            ratingCell(severity, risk, presenting),
            ratingCell(likelihood, risk, presenting),
            claimsCell([mitigation], presenting),
          ]),
      ),
  },
});
