import type { JobOf, StepProduct, WithheldClaim } from '@warrant/contracts';
import { packClaims } from '@warrant/evidence';
import { claimJudgePrompt } from '@warrant/missions';
import type { JobContext } from '../../job-context.js';
import { ask } from '../../model-call.js';
import { currentDraft } from './current-draft.js';
import { verdictsOn } from './verdicts.js';

/** A separate model call that sees only claims and their sentences. Whatever it does not support is withheld. */
export async function judgeClaims(
  context: JobContext,
  { batch }: JobOf<'judge_claims'>,
): Promise<StepProduct> {
  const { draft, batches } = await currentDraft(context);
  const claims = draft.claims.filter(({ claim_id }) => batches[batch]?.includes(claim_id));
  const { verdicts } = await ask(context, claimJudgePrompt(packClaims(claims, await context.sources())));

  const withheld = claims.flatMap(({ claim_id }): WithheldClaim[] => {
    const given = verdictsOn(claim_id, verdicts).map(({ verdict }) => verdict);
    const reason = given.length === 0 ? 'no_verdict' : given.find((verdict) => verdict !== 'supported');
    return reason ? [{ claim_id, reason }] : [];
  });
  return { outcome: { kind: 'judge_claims', withheld } };
}
