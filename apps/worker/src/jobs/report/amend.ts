import type {
  DraftClaim,
  DraftRecord,
  Gap,
  JobOf,
  Report,
  ReportEdits,
  WithheldClaim,
} from '@warrant/contracts';
import { checkClaim } from '@warrant/evidence';
import type { JobContext } from '../../job-context.js';
import type { Written } from './submit.js';

/** Makes a reviewer's changes to the report that they were shown. Their words are checked as a model's are. */
export async function amend(
  context: JobContext,
  { report: shown, changes, by }: NonNullable<JobOf<'write'>['amend']>,
  earlier: DraftRecord,
): Promise<Written & { excluded: string[] }> {
  const [report, edits, sources] = await Promise.all([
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
  }

  const changed = Object.keys(edits.claims);
  const unjudged = !context.usesModel && claims.some(({ claim_id }) => changed.includes(claim_id));
  const gaps: Gap[] = [
    ...earlier.gaps.filter(({ reason }) => reason !== 'claims_withheld'),
    ...report.gaps.filter(({ reason }) => reason === 'claims_withheld'),
    { reason: 'reviewer_edit', detail: `${reviewer} ${deeds.join('; ')}.` },
    ...(unjudged
      ? [
          {
            reason: 'not_checked',
            detail: 'What was changed passed the coded checks, but no model judged its support.',
          } as const,
        ]
      : []),
  ];
  const excluded = [...earlier.excluded, ...edits.exclude_sources];
  return {
    draft: { sections: report.sections, claims },
    withheld,
    gaps,
    toJudge: context.usesModel ? changed : [],
    excluded,
  };
}
