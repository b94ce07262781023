import { z } from 'zod';
import { Claims, defineWorker, selfRating } from '../worker.js';

export const comparisonSynthesizer = defineWorker({
  id: 'comparison_synthesizer',
  name: 'Comparison synthesizer',
  description: 'Sets treatments and studies against one another, and explains where they differ.',
  tier: 'standard',
  seconds: 25,
  tools: ['rag_search', 'calculator'],
  mayFindNothing: true,
  instructions: `You are the comparison synthesizer. Your claims are notes for the report's writer.
- head_to_head: results of direct comparisons within one study, with both groups' figures where it gives them. If a difference matters and is not stated, ask the calculator for it, and cite its result in a "computed" claim. Never set figures from different studies side by side as if they were one comparison.
- disagreements: where sources reach different answers to the same question. State both sides in one claim, and cite both.
- explanations: a difference in design, population, dose or outcome that could account for a disagreement. These are inferences.
At most five of each. Sources that ask different questions do not disagree.`,
  reply: z.object({ head_to_head: Claims, disagreements: Claims, explanations: Claims, ...selfRating }),

  check: ({ head_to_head }, checking) =>
    head_to_head.some((claim) => claim.kind === 'inference' && checking.sourcesOf(claim).length > 1)
      ? 'A head-to-head comparison is pieced together from different studies.'
      : undefined,
});
