import type { Note, Rating, SessionSource, StatedClaim } from '@warrant/contracts';
import { checkClaim, sourceIdsOf } from '@warrant/evidence';
import { claimsIn, type Worker } from '@warrant/missions';

export interface Inspection {
  claims: number;
  /** The claims that passed the coded checks. */
  notes: Note[];
  fault?: string;
}

/** Looks at what a worker produced, never at what it says of it. */
export function inspect(
  worker: Worker,
  reply: { confidence: Rating },
  sources: SessionSource[],
  items: number,
): Inspection {
  const checked = claimsIn(reply).map((note) => ({ ...note, check: checkClaim(note.claim, sources) }));
  const notes = checked.flatMap(({ topic, check }) => (check.ok ? { topic, claim: check.claim } : []));
  const sourcesOf = (claim: StatedClaim) => {
    const check = checked.find((one) => one.claim === claim)?.check;
    return check?.ok ? sourceIdsOf(check.claim) : [];
  };
  const reasons = new Set(
    checked.flatMap(({ check }) => (check.ok ? [] : check.reason.replaceAll('_', ' '))),
  );
  const groundless =
    notes.length === 0 && reasons.size > 0
      ? `None of its claims passed the checks (${[...reasons].join(', ')}).`
      : undefined;
  return { claims: checked.length, notes, fault: groundless ?? worker.check(reply, { sourcesOf, items }) };
}
