import type { JobOf, StepProduct, WithheldClaim } from '@warrant/contracts';
import { packClaims } from '@warrant/evidence';
import { claimJudgePrompt, rulingOn } from '@warrant/missions';
import type { JobContext } from '../../job-context.js';
import { ask } from '../../model-call.js';
import { currentDraft } from './current-draft.js';

/** More than any draft holds, the cells of its tables included. */
const PAST_ALL_CLAIMS = 100_000;

/** A quotation that a reviewer has reworded is a claim like any other, and is numbered after them all. */
const labelOf = (id: string) =>
  id.replace(/^Q(\d+)$/, (_, number: string) => `C${PAST_ALL_CLAIMS + Number(number)}`);

/** A separate model call that sees only claims and their sentences. Whatever it does not support is withheld. */
export async function judgeClaims(
  context: JobContext,
  { batch }: JobOf<'judge_claims'>,
): Promise<StepProduct> {
  const { draft, batches } = await currentDraft(context);
  const claims = draft.claims.filter(({ claim_id }) => batches[batch]?.includes(claim_id));
  const shown = claims.map((claim) => ({ ...claim, claim_id: labelOf(claim.claim_id) }));
  const { verdicts } = await ask(context, claimJudgePrompt(packClaims(shown, await context.sources())));

  const withheld = claims.flatMap(({ claim_id }): WithheldClaim[] => {
    const reason = rulingOn(labelOf(claim_id), verdicts);
    return reason === 'supported' ? [] : [{ claim_id, reason }];
  });
  return { outcome: { kind: 'judge_claims', withheld } };
}
