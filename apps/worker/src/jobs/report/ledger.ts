import {
  Problem,
  type DraftClaim,
  type SessionSource,
  type StatedClaim,
  type WithheldClaim,
} from '@warrant/contracts';
import { checkClaim, resolveEvidence, type ClaimCheck } from '@warrant/evidence';
import type { Presenting } from '@warrant/missions';

export const MOST_CLAIMS = 2_000;

/** Numbers the claims that are bound for a report and puts each through the coded checks. It keeps no failed text. */
export class Ledger implements Presenting {
  readonly passed: DraftClaim[] = [];
  readonly withheld: WithheldClaim[] = [];
  private readonly entries = new Map<string, { claim_id: string; check: ClaimCheck }>();

  constructor(private readonly sources: SessionSource[]) {}

  enter(claim: StatedClaim): string {
    return this.entryFor(claim).claim_id;
  }

  sourceOf(claim: StatedClaim): SessionSource | undefined {
    const { check } = this.entryFor(claim);
    return check.ok ? resolveEvidence(check.claim.evidence[0] ?? '', this.sources)?.source : undefined;
  }

  private entryFor(claim: StatedClaim) {
    const key = JSON.stringify([claim.text, claim.kind, claim.evidence]);
    const known = this.entries.get(key);
    if (known) return known;
    if (this.entries.size >= MOST_CLAIMS) {
      throw new Problem('model_reply_unusable', `The draft has more than ${MOST_CLAIMS} claims.`);
    }
    const entry = { claim_id: `C${this.entries.size + 1}`, check: checkClaim(claim, this.sources) };
    const { claim_id, check } = entry;
    if (check.ok) this.passed.push({ claim_id, ...check.claim });
    else this.withheld.push({ claim_id, reason: check.reason });
    this.entries.set(key, entry);
    return entry;
  }
}
