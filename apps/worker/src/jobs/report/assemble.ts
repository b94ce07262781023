import {
  stepsBehindDraft,
  type DraftRecord,
  type Gap,
  type Report,
  type SessionSource,
  type StepProduct,
  type Task,
  type WithheldClaim,
} from '@warrant/contracts';
import { withoutPersonalData } from '@warrant/evidence';
import { assembleReport } from '@warrant/report';
import type { JobContext } from '../../job-context.js';
import { coverage } from './coverage.js';
import { currentDraft } from './current-draft.js';
import { finish, withDrawings } from './finish.js';
import { checkPipeline } from './pipeline-check.js';
import { titleOf } from './title.js';

type Verdict = NonNullable<Task['verdict']>;

/** Builds the report that a person signs: what passed, and an account of everything that did not. */
export async function assemble(context: JobContext): Promise<StepProduct> {
  const { task, mission } = context;
  const { verdict, job } = task;
  if (!verdict || job.kind !== 'assemble')
    throw new Error('A report cannot be assembled before it is validated');
  const [record, sources, searched] = await Promise.all([
    currentDraft(context),
    context.sources(),
    coverage(context),
  ]);

  const withheld = [...verdict.withheld, ...unjudged(task, record, verdict)];
  const fallen = withheld.map(({ claim_id }) => claim_id);
  const { material, choice, sections, ...made } = await finish(context, record, fallen, job.chosen);
  // A comparison may have no news, and tells of a retraction once.
  const isComparison = context.brief.baseline !== undefined;
  const question = withoutPersonalData(context.brief.goal);
  const assembled = assembleReport({
    mode: context.usesModel ? 'model' : 'extractive',
    mission: mission.id,
    title: titleOf(mission.name, question),
    question,
    data_cutoff:
      searched.search_log
        .map(({ at }) => at)
        .sort()
        .at(-1) ?? '',
    status: verdict.status,
    draft: { ...record.draft, sections },
    withheld: fallen,
    sources,
    search_log: searched.search_log,
    gaps: [
      ...(isComparison ? [] : nothingFound(record, sources, withheld, verdict)),
      ...(verdict.budget_spent ? [{ reason: 'budget_spent', detail: verdict.budget_spent } as const] : []),
      ...searched.gaps,
      ...unfinishedSteps(task),
      ...sourceGaps(task, sources).filter(({ reason }) => !isComparison || reason !== 'source_retracted'),
      ...record.gaps,
      ...record.review.gaps,
      ...checkGaps(withheld, verdict),
    ],
  });
  const lacks = await mission.check({
    ...material,
    claims: assembled.claims.length,
    blocksOf: (id) => assembled.sections.find(({ section_id }) => section_id === id)?.blocks ?? [],
  });
  const report: Report = {
    ...{ ...assembled, ...made, sections: await withDrawings(assembled.sections) },
    status: lacks.length > 0 ? 'partial' : assembled.status,
    gaps: [...lacks.map((detail): Gap => ({ reason: 'incomplete', detail })), ...assembled.gaps],
  };
  checkPipeline(report, sources, task);
  return {
    outcome: {
      kind: 'assemble',
      output: context.keep(report),
      incomplete: lacks.length > 0 || undefined,
      choice:
        choice && !material.chosen
          ? {
              ...choice,
              question: context.keep(choice),
              options: choice.options.map(({ option_id }) => option_id),
            }
          : undefined,
    },
  };
}

/** A claim is released only on a judge's word, and only if the rules were checked too. */
function unjudged(
  { settled, needs }: Task,
  { draft, batches }: DraftRecord,
  verdict: Verdict,
): WithheldClaim[] {
  const checks = settled.filter(
    ({ step_id, job, outcome }) => needs.includes(step_id) && outcome.kind === job.kind,
  );
  const judged = new Set(checks.flatMap(({ job }) => (job.kind === 'judge_claims' ? job.batch : [])));
  const unchecked = checks.some(({ job }) => job.kind === 'check_rules')
    ? batches.flatMap((ids, batch) => (judged.has(batch) ? [] : ids))
    : draft.claims.map(({ claim_id }) => claim_id);
  return unchecked
    .filter((id) => verdict.withheld.every(({ claim_id }) => claim_id !== id))
    .map((claim_id) => ({ claim_id, reason: 'no_verdict' }));
}

function nothingFound(
  { draft, review }: DraftRecord,
  sources: SessionSource[],
  withheld: WithheldClaim[],
  verdict: Verdict,
): Gap[] {
  if (draft.claims.length > 0 || withheld.length > 0 || verdict.budget_spent) return [];
  if (review.gaps.length > 0) return [];
  const detail =
    sources.length === 0
      ? 'Nothing was found: no search returned a source.'
      : `Nothing was found that answers the question, in the ${sources.length} source(s) that the searches returned.`;
  return [{ reason: 'nothing_found', detail }];
}

function unfinishedSteps({ settled }: Task): Gap[] {
  const research = settled.filter(({ job }) => ['review', 'worker', 'verify'].includes(job.kind));
  const counted = [...research, ...stepsBehindDraft(settled)];
  return settled.flatMap((step): Gap[] => {
    const { step_id, outcome, shortfall } = step;
    if (shortfall) return [shortfall];
    if (!counted.includes(step)) return [];
    if (outcome.kind === 'failed')
      return [{ reason: 'step_failed', detail: `The step ${step_id} failed. ${outcome.detail}` }];
    if (outcome.kind !== 'skipped' || outcome.reason === 'no_evidence') return [];
    return outcome.reason === 'rejected'
      ? [{ reason: 'step_skipped', detail: `A reviewer declined the step ${step_id}.` }]
      : [{ reason: 'budget_spent', detail: `The budget did not cover the step ${step_id}.` }];
  });
}

function sourceGaps(task: Task, sources: SessionSource[]): Gap[] {
  const erased = task.sources.length - sources.length;
  return [
    ...sources.flatMap(({ snapshot: { retracted, title } }): Gap[] =>
      retracted
        ? [{ reason: 'source_retracted', detail: `Retracted, and so not used as evidence: "${title}"` }]
        : [],
    ),
    ...(erased > 0
      ? [{ reason: 'evidence_omitted', detail: `Sources erased while the session ran: ${erased}.` } as const]
      : []),
  ];
}

function checkGaps(withheld: WithheldClaim[], { violations, not_checked }: Verdict): Gap[] {
  const counts = new Map<string, number>();
  for (const { reason } of withheld) counts.set(reason, (counts.get(reason) ?? 0) + 1);
  const reasons = [...counts].map(([reason, count]) => `${reason.replaceAll('_', ' ')}: ${count}`).join('; ');

  const gaps: Gap[] = violations.map(({ rule_id, severity }) => {
    return {
      reason: 'rule_warning',
      detail: `The draft was judged to break the rule ${rule_id} (${severity} severity).${severity === 'critical' ? ' It is released only on the signature of a clinician.' : ''}`,
    };
  });
  if (withheld.length > 0) {
    gaps.push({
      reason: 'claims_withheld',
      detail: `Statements that failed their checks and were withheld: ${withheld.length} (${reasons}).`,
    });
  }
  if (not_checked.length > 0) {
    gaps.push({
      reason: 'not_checked',
      detail: `No model judged the report, so these rules were not checked: ${not_checked.join(', ')}.`,
    });
  }
  return gaps;
}
