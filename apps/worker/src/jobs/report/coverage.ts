import { CHAT_MISSION } from '@warrant/contracts';
import type { Gap, GapReason, SearchLogEntry, SearchRecord, SettledStep } from '@warrant/contracts';
import { withoutPersonalData } from '@warrant/evidence';
import { LIBRARY, libraryOf } from '@warrant/missions';
import type { JobContext } from '../../job-context.js';

const SKIPPED = {
  rejected: 'A reviewer declined it.',
  budget_spent: 'The budget was spent first.',
  no_evidence: '',
};

const GAP_OF: Record<SearchLogEntry['status'], GapReason> = {
  ok: 'search_incomplete',
  empty: 'search_empty',
  failed: 'search_failed',
  refused: 'search_refused',
  not_configured: 'not_configured',
};

/** Every query: where, when, and whether it found nothing, failed or could not be run. */
export async function coverage(context: JobContext): Promise<{ search_log: SearchLogEntry[]; gaps: Gap[] }> {
  const { mission } = context;
  const { settled } = context.task;
  const calls = settled.flatMap(({ job, ...step }) => (job.kind === 'tool' ? { ...step, job } : []));
  const [{ plans }, records, asked, said] = await Promise.all([
    context.approved(),
    context.readAll<SearchRecord>(
      calls.flatMap(({ outcome }) => (outcome.kind === 'tool' ? outcome.output : [])),
    ),
    Promise.all(calls.map((call) => context.inFull(call))),
    context.said(),
  ]);

  const within = scopeText(context);
  const searches = calls.map((step, index) => {
    const { query = '', input } = asked[index] ?? {};
    const result = resultOf(step, records);
    // What was too private to send is too private to print.
    const screened = step.outcome.kind === 'tool' && result.status === 'refused';
    return {
      tool: step.job.tool,
      ...(step.job.tool === LIBRARY && { within }),
      ...(screened ? { query: '(not sent)' } : masked(query, input, said)),
      at: step.settled_at,
      ...result,
    };
  });
  const plannedAt = settled.findLast(({ job }) => job.kind === 'plan')?.settled_at ?? '';
  const unconfigured = plans.not_configured;
  const unasked = mission.tools.filter((id) =>
    [...searches, ...unconfigured].every(({ tool }) => tool !== id),
  );
  const search_log = [
    ...searches,
    ...unconfigured.map(({ tool, detail }): SearchLogEntry => {
      return { tool, query: '', at: plannedAt, status: 'not_configured', total_count: null, kept: 0, detail };
    }),
  ];

  const unsearched = (reason: GapReason, why: string, tools: string[]): Gap[] =>
    tools.length > 0 ? [{ reason, detail: `Not searched, ${why}: ${tools.join(', ')}.` }] : [];
  const warnings = new Set([...records.values()].flatMap((record) => record.warnings));
  const gaps = [
    ...searches.flatMap(gapOf),
    ...unsearched(
      'not_configured',
      'as they are not configured',
      unconfigured.map(({ tool }) => tool),
    ),
    ...unsearched(
      'step_skipped',
      'as the plan had no query for them',
      mission.id === CHAT_MISSION || context.brief.baseline ? [] : unasked,
    ),
    ...[...warnings].map((detail): Gap => ({ reason: 'rule_warning', detail })),
  ];
  return { search_log, gaps: [...new Map(gaps.map((gap) => [gap.detail, gap])).values()] };
}

const MOST_NAMED = 5;

function scopeText({ mission, brief }: JobContext): string {
  const { document_ids, example_library } = libraryOf(mission.id, brief);
  if (!document_ids) return example_library ? 'the examples' : 'all documents';
  const names = brief.attached?.flatMap(({ document_id, name }) =>
    document_ids.includes(document_id) ? name : [],
  );
  return names?.length && names.length <= MOST_NAMED
    ? withoutPersonalData(names.join(', '))
    : `attached documents (${document_ids.length})`;
}

function masked(
  query: string,
  input: SearchLogEntry['input'],
  said: string[],
): Pick<SearchLogEntry, 'query' | 'input'> {
  // A query is often the goal cut into words, in which personal data can no longer be told.
  const isPrivate = [...said, query].some((text) => withoutPersonalData(text) !== text);
  return isPrivate ? { query: '(not shown: the question holds personal data)' } : { query, input };
}

function resultOf(
  { outcome }: SettledStep,
  records: Map<string, SearchRecord>,
): Omit<SearchLogEntry, 'tool' | 'query' | 'at'> {
  if (outcome.kind === 'tool') {
    const { status, total_count, kept, output } = outcome;
    return { status, total_count, kept, detail: records.get(output)?.detail };
  }
  const nothing = { total_count: null, kept: 0 };
  if (outcome.kind === 'skipped') return { status: 'refused', ...nothing, detail: SKIPPED[outcome.reason] };
  return { status: 'failed', ...nothing, detail: outcome.kind === 'failed' ? outcome.detail : undefined };
}

function gapOf({ tool, query, status, detail }: SearchLogEntry): Gap[] {
  if (status === 'ok' && !detail) return [];
  const what = {
    ok: '',
    empty: tool === LIBRARY && detail ? ' found nothing' : ` found nothing for “${query}”`,
    failed: ' failed',
    refused: ' was not run',
    not_configured: ' is not configured',
  };
  return [{ reason: GAP_OF[status], detail: `${tool}${what[status]}${detail ? `: ${detail}` : '.'}` }];
}
