import { z } from 'zod';
import { StartSession } from './api.js';
import type { Citation } from './report.js';
import type { WithholdReason } from './rules.js';
import type { SourceIdentity } from './source.js';

export const CheckClaim = StartSession.pick({ document_ids: true, example_library: true }).extend({
  claim: z.string().max(1_000).regex(/\S/, 'must not be empty'),
});
export type CheckClaim = z.infer<typeof CheckClaim>;

/** A claim, held against the sentences of one source that are closest to it. */
export interface CheckedPassage extends SourceIdentity {
  document_id: string;
  citations: Citation[];
  /** Why the coded checks would withhold the claim, if it cited these sentences. Null if they pass it. */
  objection: WithholdReason | null;
  /** Null if no model ruled on it. */
  ruling: 'supported' | 'contradicted' | 'not_enough_info' | 'no_verdict' | null;
}

export interface CheckedClaim {
  /** `supported` takes both the coded checks and the judge. `not_judged`: it passed the first, and there is no model. */
  verdict: 'supported' | 'contradicted' | 'disputed' | 'not_supported' | 'not_judged';
  /** The model that judges support. Null in extractive mode. */
  judge: string | null;
  passages: CheckedPassage[];
  /** What the search could not see. */
  caveats: string[];
}
