import { z } from 'zod';
import { Claims, defineWorker, noneHolds, selfRating } from '../worker.js';

export const objectionExplorer = defineWorker({
  id: 'objection_explorer',
  name: 'Objection explorer',
  description: 'Makes the best case against the apparent answer.',
  tier: 'deep',
  seconds: 30,
  tools: ['rag_search', 'pubmed_search'],
  instructions: `You are the objection explorer. Work out the answer that a hurried reader would take from this evidence, then challenge it as a sceptical peer reviewer would. Your claims are notes for the report's writer.
- contrary_evidence: results that point the other way, or that show no effect.
- harms: risks that the apparent answer would pass over, other than those given as contrary evidence.
- weaknesses: faults of the studies that the answer rests on, such as no randomisation, small size, short follow-up, a surrogate outcome, or animals and cells only. Name the study and cite the sentence that shows the fault; unless the source itself calls it a limitation, it is an inference.
At most five of each. Raise no objection that the evidence does not bear out.`,
  reply: z.object({ contrary_evidence: Claims, harms: Claims, weaknesses: Claims, ...selfRating }),

  check: ({ contrary_evidence, weaknesses }, checking) =>
    noneHolds([...contrary_evidence, ...weaknesses], checking)
      ? 'No objection is borne out by the sentences that it cites.'
      : undefined,
});
