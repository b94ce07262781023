import { z } from 'zod';
import { Claims, defineWorker, selfRating } from '../worker.js';

export const patternMatcher = defineWorker({
  id: 'pattern_matcher',
  name: 'Pattern matcher',
  description: 'Finds what recurs across sources, what changes an effect, and what stands alone.',
  tier: 'fast',
  seconds: 20,
  tools: [],
  mayFindNothing: true,
  instructions: `You are the pattern matcher. Look for what holds across the sources, and what does not. Your claims are notes for the report's writer.
- recurring: a result that two or more independent sources both report. Cite a sentence from each. A review that repeats a trial, or a label that summarises it, is not independent of it.
- modifiers: a dose, duration, subgroup or setting with which the effect changes.
- isolated: a result that matters to the question and that only one source reports.
At most five of each. A pattern that you see and no source states is an "inference".`,
  reply: z.object({ recurring: Claims, modifiers: Claims, isolated: Claims, ...selfRating }),

  check: ({ recurring }, checking) =>
    recurring.some((claim) => claim.kind === 'inference' && checking.sourcesOf(claim).length === 1)
      ? 'A pattern that is said to recur cites only one source.'
      : undefined,
});
