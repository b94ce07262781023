import {
  Problem,
  type DraftClaim,
  type DraftRecord,
  type SessionSource,
  type WithheldClaim,
} from '@warrant/contracts';
import { checkClaim, resolveEvidence } from '@warrant/evidence';
import type { Entry, Presenting } from '@warrant/missions';
import { sha256 } from '@warrant/store';

/** Of a model's. What code quotes is bounded by the section that quotes it. */
const MOST_CLAIMS = 2_000;

const keyOf = ({ text, kind, evidence, quoted }: Entry): string =>
  sha256(JSON.stringify([text, kind, evidence.toSorted(), quoted])).slice(0, 20);

/** Knows a draft's claims by their ids, and which of them stand. It keeps no failed text. */
export class Ledger implements Presenting {
  readonly withheld: WithheldClaim[] = [];
  private readonly entered: Map<string, string>;
  private readonly passed: Map<string, DraftClaim>;
  private readonly byContent = new Map<string, string>();
  private readonly known = new WeakMap<Entry, string>();
  private written = 0;

  /** A ledger that is `closed` holds what the judges and reviewers left of a draft, and takes no new claim. */
  constructor(
    private readonly sources: SessionSource[],
    private readonly closed?: { ids: DraftRecord['ids']; claims: DraftClaim[] },
  ) {
    this.entered = new Map(Object.entries(closed?.ids ?? {}));
    this.passed = new Map(closed?.claims.map((claim) => [claim.claim_id, claim]));
  }

  get claims(): DraftClaim[] {
    return [...this.passed.values()];
  }

  get ids(): DraftRecord['ids'] {
    return Object.fromEntries(this.entered);
  }

  readonly enter = (claim: Entry): string => {
    const key = this.known.get(claim) ?? keyOf(claim);
    this.known.set(claim, key);
    return this.entered.get(key) ?? (this.closed ? '' : this.check(key, claim));
  };

  readonly standing = (claim: Entry): DraftClaim | undefined => this.passed.get(this.enter(claim));

  readonly sourcesOf = (claim: Entry): SessionSource[] => [
    ...new Set(
      this.standing(claim)?.evidence.flatMap((id) => resolveEvidence(id, this.sources)?.source ?? []),
    ),
  ];

  private check(key: string, claim: Entry): string {
    if (!claim.quoted && ++this.written > MOST_CLAIMS)
      throw new Problem('model_reply_unusable', `The draft has more than ${MOST_CLAIMS} claims.`);
    const check = claim.quoted ? ({ ok: true, claim } as const) : checkClaim(claim, this.sources);
    // Two that the checks make the same are one, as they will be in the report.
    const twin = check.ok ? this.byContent.get(keyOf(check.claim)) : undefined;
    const claim_id = twin ?? `C${this.passed.size + this.withheld.length + 1}`;
    this.entered.set(key, claim_id);
    if (!check.ok) this.withheld.push({ claim_id, reason: check.reason });
    else if (!twin) {
      this.passed.set(claim_id, { ...check.claim, claim_id });
      this.byContent.set(keyOf(check.claim), claim_id);
    }
    return claim_id;
  }
}
