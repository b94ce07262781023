import type { JobOf, StepProduct, WithheldClaim } from '@warrant/contracts';
import { packClaims } from '@warrant/evidence';
import { claimJudgePrompt, rulingOn } from '@warrant/missions';
import type { JobContext } from '../../job-context.js';
import { ask } from '../../model-call.js';
import { currentDraft } from './current-draft.js';
import { MOST_CLAIMS } from './ledger.js';

/** A quotation that a reviewer has reworded is a claim like any other, and is numbered after them all. */
const labelOf = (id: string) =>
  id.replace(/^Q(\d+)$/, (_, number: string) => `C${MOST_CLAIMS + Number(number)}`);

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
