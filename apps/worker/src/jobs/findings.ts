import type { Review, SearchRecord, SessionSource, SettledStep, WorkerRecord } from '@warrant/contracts';
import type { Call, Findings } from '@warrant/missions';
import type { JobContext } from '../job-context.js';
import { NO_REVIEW } from './report/current-draft.js';

export interface WorkerResult extends WorkerRecord {
  worker: string;
}

export function foundBy(steps: SettledStep[], sources: SessionSource[]): SessionSource[] {
  const ids = new Set(steps.flatMap(({ source_ids = [] }) => source_ids));
  return sources.filter(({ source_id }) => ids.has(source_id));
}

/** What the workers delivered. A worker sees only those that it waited for. */
export async function workerResults(context: JobContext): Promise<WorkerResult[]> {
  const { settled, needs, job: own } = context.task;
  const finished = settled.flatMap(({ step_id, job, outcome, shortfall }) =>
    job.kind === 'worker' &&
    outcome.kind === 'worker' &&
    shortfall?.reason !== 'step_failed' &&
    (own.kind !== 'worker' || needs.includes(step_id))
      ? { worker: job.worker, output: outcome.output }
      : [],
  );
  const records = await context.readAll<WorkerRecord>(finished.map(({ output }) => output));
  return finished.flatMap(({ worker, output }) => {
    const record = records.get(output);
    return record ? { worker, ...record } : [];
  });
}

export async function readFindings(
  context: JobContext,
  results: WorkerResult[],
  { excluded, included }: Review = NO_REVIEW,
): Promise<Findings> {
  const { mission, brief } = context;
  const [given, all, { plans }] = await Promise.all([context.given(), context.sources(), context.approved()]);
  const sources = all.filter(
    (source) => !excluded.includes(source.source_id) && !mission.bars?.(source, given),
  );
  const out = results.flatMap(({ screened_out = [] }) => screened_out);
  return {
    ...given,
    mode: plans.mode,
    criteria: plans.criteria,
    sources,
    excluded: all.filter(({ source_id }) => excluded.includes(source_id)),
    calls: (mission.calls ?? mission.readsCalls ?? brief.repeat) ? await readCalls(context, sources) : [],
    screening: { out: out.filter((id) => !included.includes(id)), overruled: included },
    repliesOf: ({ id }) =>
      results.flatMap(({ worker, reply, keys = [] }) =>
        worker === id ? { reply: reply as never, keys } : [],
      ),
  };
}

async function readCalls(context: JobContext, sources: SessionSource[]): Promise<Call[]> {
  const steps = context.task.settled.flatMap(({ job, ...step }) =>
    job.kind === 'tool' ? { ...step, job } : [],
  );
  const records = await context.readAll<SearchRecord>(
    steps.flatMap(({ outcome }) => (outcome.kind === 'tool' ? outcome.output : [])),
  );
  const calls = steps.map(async (step): Promise<Call> => {
    const { job, outcome, source_ids = [] } = step;
    const { purpose = '', input = {} } = (await context.inFull(step)) ?? {};
    const record = outcome.kind === 'tool' ? records.get(outcome.output) : undefined;
    return {
      ...{ tool: job.tool, purpose, input, fields: record?.fields ?? [] },
      status: outcome.kind === 'tool' ? outcome.status : outcome.kind === 'failed' ? 'failed' : 'refused',
      total_count: outcome.kind === 'tool' ? outcome.total_count : null,
      kept: outcome.kind === 'tool' ? outcome.kept : 0,
      detail: outcome.kind === 'failed' ? outcome.detail : record?.detail,
      sources: source_ids.flatMap((id) => sources.find(({ source_id }) => source_id === id) ?? []),
    };
  });
  return Promise.all(calls);
}
