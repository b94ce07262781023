import { z } from 'zod';
import { Claims, defineWorker, selfRating } from '../worker.js';

const SWEEPING_NEGATIVE =
  /\b(?:no (?:stud(?:y|ies)|trials?|research) (?:has|have|exists?)|never been (?:studied|tested))\b/i;

export const gapDetector = defineWorker({
  id: 'gap_detector',
  name: 'Gap detector',
  description: 'Finds what the sources leave unanswered.',
  tier: 'standard',
  seconds: 20,
  tools: ['clinical_trial_search'],
  mayFindNothing: true,
  instructions: `You are the gap detector. Your claims are the report's "Open questions": what someone acting on this question would still need to know. Up to three of each kind, the most important first.
- stated: a gap that a source itself names ("has not been established", "further trials are needed"). These are findings.
- implied: a population, comparator, outcome or duration that a cited study leaves out. These are inferences, and each says what the cited study did cover ("The trial followed patients for 12 weeks, so it cannot show longer-term effects").
You see a sample of the literature, so never say that no study exists.`,
  reply: z.object({ stated: Claims, implied: Claims, ...selfRating }),

  check: ({ implied }) =>
    implied.some(({ text, kind }) => kind === 'inference' && SWEEPING_NEGATIVE.test(text))
      ? 'A claim says that no study exists, which a sample of the literature cannot show.'
      : undefined,

  section: {
    heading: 'Open questions',
    present({ stated, implied }, presenting) {
      const claim_ids = [...stated, ...implied].map((claim) => presenting.enter(claim));
      return claim_ids.length > 0 ? [{ type: 'list', claim_ids }] : [];
    },
  },
});
