import type { DraftClaim, Gap, JobOf, Report, ReportEdits, Review, WithheldClaim } from '@warrant/contracts';
import { checkClaim } from '@warrant/evidence';
import type { JobContext } from '../../job-context.js';
import { currentDraft } from './current-draft.js';
import type { Written } from './submit.js';

/** Makes a reviewer's changes to the report that they were shown. Their words are checked as a model's are. */
export async function amend(
  context: JobContext,
  { report: shown, changes, by }: NonNullable<JobOf<'write'>['amend']>,
): Promise<Written & { review: Review; includesMore: boolean }> {
  const assembly = context.task.settled.findLast(
    ({ outcome }) => outcome.kind === 'assemble' && outcome.output === shown,
  );
  const [earlier, report, edits, sources] = await Promise.all([
    currentDraft(context, assembly?.needs),
    context.read<Report>(shown),
    context.read<ReportEdits>(changes),
    context.sources(),
  ]);
  const reviewer = `${by.name} (${by.role})`;
  const standing = new Set(report.claims.map(({ claim_id }) => claim_id));
  const withheld: WithheldClaim[] = [];
  const deeds: string[] = [];

  const claims = earlier.draft.claims.flatMap((claim): DraftClaim[] => {
    const { claim_id, kind, text, evidence } = claim;
    const edit = edits.claims[claim_id];
    if (!standing.has(claim_id)) return [];
    if (edit === undefined) return [claim];
    deeds.push(
      `${edit === null ? 'struck' : edit.text === undefined ? 're-cited' : 'reworded'} the statement ${claim_id}`,
    );
    if (edit === null) return [];
    const check = checkClaim({ kind, text, evidence, ...edit }, sources);
    if (check.ok) return [{ claim_id, ...check.claim, edited_by: reviewer }];
    withheld.push({ claim_id, reason: check.reason });
    return [];
  });
  for (const { source_id, title } of report.sources) {
    if (edits.exclude_sources.includes(source_id))
      deeds.push(`excluded "${title}", with every statement that cites it`);
    if (edits.include_sources.includes(source_id)) deeds.push(`overruled the screening of "${title}"`);
  }

  const changed = Object.keys(edits.claims);
  const rulings = earlier.draft.claims
    .filter(({ claim_id }) => changed.includes(claim_id))
    .map(({ claim_id, text }) => ({ text, to: claims.find((claim) => claim.claim_id === claim_id) ?? null }));
  const account: Gap[] = [{ reason: 'reviewer_edit', detail: `${reviewer} ${deeds.join('; ')}.` }];
  if (!context.usesModel && rulings.some(({ to }) => to)) {
    const detail = 'What was changed passed the coded checks, but no model judged its support.';
    account.push({ reason: 'not_checked', detail });
  }
  return {
    draft: { sections: report.sections, claims },
    withheld,
    parts: earlier.parts,
    ids: earlier.ids,
    includesMore: edits.include_sources.length > 0,
    gaps: [
      ...earlier.gaps.filter(({ reason }) => reason !== 'claims_withheld'),
      ...report.gaps.filter(({ reason }) => reason === 'claims_withheld'),
    ],
    toJudge: changed,
    review: {
      excluded: [...earlier.review.excluded, ...edits.exclude_sources],
      included: [...earlier.review.included, ...edits.include_sources],
      changes: [...earlier.review.changes, ...rulings],
      gaps: [...earlier.review.gaps, ...account],
    },
  };
}

const EARLIER = 'In an earlier draft: ';

/** Makes the reviewers' changes again, in a draft that was written afresh. */
export function upholding(review: Review, written: Written): Written & { review: Review } {
  const claims = review.changes.reduce(
    (standing, { text, to }) =>
      standing.flatMap((claim) =>
        claim.text !== text && claim.text !== to?.text
          ? claim
          : to
            ? { ...to, claim_id: claim.claim_id }
            : [],
      ),
    written.draft.claims,
  );
  // Their account names statements by number, and a new draft numbers them anew.
  const gaps = review.gaps.map((gap) => ({ ...gap, detail: EARLIER + gap.detail.replace(EARLIER, '') }));
  const lost = review.changes.filter(
    ({ to }, index) =>
      to &&
      claims.every(({ text }) => text !== to.text) &&
      review.changes.slice(index + 1).every(({ text }) => text !== to.text),
  );
  const detail = `The report was written again, and it no longer has ${lost.length} statement(s) that a reviewer had reworded. Check that it does not repeat what they corrected.`;
  if (lost.length > 0) written = { ...written, gaps: [...written.gaps, { reason: 'reviewer_edit', detail }] };
  return { ...written, draft: { ...written.draft, claims }, review: { ...review, gaps } };
}
