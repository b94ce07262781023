import { capitalise, StatedClaim } from '@warrant/contracts';
import { z } from 'zod';
import { asInference, label } from '../cells.js';
import { Claims, claimsCell, defineWorker, selfRating, table } from '../worker.js';

const Scenario = z.object({ drivers: Claims, outcome: StatedClaim, signpost: StatedClaim.nullable() });

export const OUTLOOKS = ['favourable', 'expected', 'adverse'] as const;

export const scenarioConstructor = defineWorker({
  id: 'scenario_constructor',
  name: 'Scenario constructor',
  description: 'Builds a favourable, an expected and an adverse scenario from what is still uncertain.',
  tier: 'deep',
  seconds: 30,
  tools: ['clinical_trial_search', 'news_search'],
  instructions: `You are the scenario constructor. Take the main uncertainty that the evidence leaves for the question, and say how things stand if it turns out well ("favourable"), as the evidence now leans ("expected"), and badly ("adverse").
- drivers: one or two findings from which the scenario follows.
- outcome: an inference of the form "If …, then …", citing the drivers' sentences. Give no probability, date or figure of your own.
- signpost: an inference that names the result or event which would show that this scenario is coming about; null if there is none.`,
  reply: z.object({ favourable: Scenario, expected: Scenario, adverse: Scenario, ...selfRating }),

  check({ favourable, expected, adverse }) {
    const all = [favourable, expected, adverse];
    if (all.some(({ drivers }) => drivers.length === 0)) return 'A scenario has no driver in the evidence.';
    return new Set(all.map(({ outcome }) => outcome.text)).size < all.length
      ? 'Two scenarios have the same outcome.'
      : undefined;
  },

  section: {
    heading: 'Scenarios',
    present: (reply, presenting) =>
      table(
        ['Scenario', 'Drivers', 'Outcome', 'Watch for'],
        OUTLOOKS.map((outlook) => {
          const { drivers, outcome, signpost } = reply[outlook];
          const cells = [drivers, [asInference(outcome)], [signpost]];
          return [label(capitalise(outlook)), ...cells.map((claims) => claimsCell(claims, presenting))];
        }),
      ),
  },
});
