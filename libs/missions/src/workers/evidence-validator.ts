import { StatedClaim } from '@warrant/contracts';
import { z } from 'zod';
import { unruled } from '../lanes.js';
import { defineWorker, selfRating } from '../worker.js';

const Verdict = z.object({
  id: z.string(),
  contrary_finding: StatedClaim.nullable(),
  verdict: z.enum(['supported', 'contradicted', 'not_enough_info']),
});

export const evidenceValidator = defineWorker({
  id: 'evidence_validator',
  name: 'Evidence validator',
  description: "Rules on the other workers' notes against all of the evidence, not only what they cite.",
  tier: 'deep',
  seconds: 40,
  tools: ['rag_search'],

  mayFindNothing: true,
  instructions: `You are the evidence validator. The numbered items above are your colleagues' notes. A note can be true to the sentence that it cites and still mislead, because another source says otherwise. Rule on each against all of the evidence, and return one verdict for every item, with its id (such as "C1").
- supported: its sentences bear it out, and no other source conflicts with it.
- contradicted: its own source, or another of at least equal standing, reports the opposite for the same question. Give that as "contrary_finding", a claim that says what it is contrary to.
- not_enough_info: it goes further than the evidence does. A hypothesis, test or scenario that is worded as one goes further by design: rule on the facts that it starts from.
"contrary_finding" is null for every other verdict. The writer will not see notes that you do not support.`,
  reply: z.object({ verdicts: z.array(Verdict), ...selfRating }),

  rulesOnNotes: ({ verdicts }) =>
    verdicts.filter(({ verdict }) => verdict !== 'supported').map(({ id }) => id),

  check({ verdicts }, checking) {
    const bare = verdicts.some(
      ({ verdict, contrary_finding }) => verdict === 'contradicted' && !contrary_finding,
    );
    return (
      unruled({ verdicts }, checking) ??
      (bare ? 'A note is called contradicted, with no contrary finding.' : undefined)
    );
  },

  section: {
    heading: 'Conflicts in the evidence',
    present({ verdicts }, presenting) {
      const claim_ids = verdicts.flatMap(({ verdict, contrary_finding }) =>
        verdict === 'contradicted' && contrary_finding ? presenting.enter(contrary_finding) : [],
      );
      return claim_ids.length > 0 ? [{ type: 'list', claim_ids }] : [];
    },
  },
});
