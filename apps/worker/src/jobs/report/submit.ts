import {
  pointsTo,
  type Draft,
  type DraftClaim,
  type DraftRecord,
  type Gap,
  type Review,
  type RuleFinding,
  type StepProduct,
  type WithheldClaim,
} from '@warrant/contracts';
import { packClaims } from '@warrant/evidence';
import { CLAIMS_A_JUDGE } from '@warrant/missions';
import type { JobContext } from '../../job-context.js';
import { roomOf } from '../../model-call.js';
import { cites } from '../reading.js';
import { inParts, JUDGED_SHARE } from './parts.js';

/** A shorter quote could be a phrase that many sound statements share. */
const SHORTEST_QUOTE = 20;

export interface Written extends Pick<DraftRecord, 'parts' | 'ids'> {
  draft: Draft;
  withheld: WithheldClaim[];
  gaps: Gap[];
  /** The claims to be judged, when that is not all that a model wrote. */
  toJudge?: string[];
}

interface Limits {
  review: Review;
  /** Of the draft before. The statements that they point to may not come back, whoever wrote them. */
  findings?: RuleFinding[];
}

/** Hands a draft on to be validated. */
export async function submit(
  context: JobContext,
  { draft, withheld, gaps, toJudge, parts, ids, review, findings = [] }: Written & Limits,
): Promise<StepProduct> {
  const offending = findings.flatMap(({ severity, quote }) =>
    severity === 'critical' && quote && quote.length >= SHORTEST_QUOTE ? quote : [],
  );
  const offends = (claim: DraftClaim) => offending.some((quote) => pointsTo(quote, claim));
  const allowed = draft.claims.filter((claim) => !cites(claim, review.excluded));
  const claims = allowed.filter((claim) => !offends(claim));
  const removed = allowed
    .filter(offends)
    .map(({ claim_id }): WithheldClaim => ({ claim_id, reason: 'rule_violation' }));

  const unjudged = claims.filter(
    ({ claim_id, quoted }) => context.usesModel && !quoted && (toJudge?.includes(claim_id) ?? true),
  );
  const batches = unjudged.length > 0 ? await forJudges(context, unjudged) : [];
  const output = context.keep({
    draft: { ...draft, claims },
    batches,
    gaps,
    review,
    parts,
    ids,
  } satisfies DraftRecord);
  return { outcome: { kind: 'write', output, batches: batches.length, withheld: [...withheld, ...removed] } };
}

/** Batches of even length, each cut again if it would not fit the model's context. */
async function forJudges(context: JobContext, claims: DraftClaim[]): Promise<string[][]> {
  const sources = await context.sources();
  const room = roomOf(context) * JUDGED_SHARE;
  const length = Math.ceil(claims.length / Math.ceil(claims.length / CLAIMS_A_JUDGE));
  return inParts(claims, () => 1, length)
    .flatMap((batch) => inParts(batch, (claim) => packClaims([claim], sources).length, room))
    .map((batch) => batch.map(({ claim_id }) => claim_id));
}
