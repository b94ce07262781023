import type { Outcome, SessionSource, StepProduct, WorkerRecord } from '@warrant/contracts';
import { claimsIn, workerIn, type Worker } from '@warrant/missions';
import { onTopic } from '@warrant/report';
import type { JobContext } from '../job-context.js';
import { inspect } from './inspection.js';

/** L2 checks each worker again, from what was stored and with none of what the worker reported. */
export async function verify(context: JobContext): Promise<StepProduct> {
  const { settled, needs } = context.task;
  const steps = settled.flatMap(({ job, ...step }) =>
    job.kind === 'worker' && needs.includes(step.step_id) ? { ...step, job } : [],
  );
  const [sources, records] = await Promise.all([
    context.sources(),
    context.readAll<WorkerRecord>(
      steps.flatMap(({ outcome }) => (outcome.kind === 'worker' ? outcome.output : [])),
    ),
  ]);

  const objections = steps.flatMap(({ step_id, job, outcome }) => {
    const detail =
      outcome.kind === 'worker'
        ? objectTo(
            workerIn(context.mission, job.worker),
            records.get(outcome.output),
            sources,
            context.brief.goal,
          )
        : noResult(outcome);
    return detail ? { step_id, detail } : [];
  });
  return { outcome: { kind: 'verify', objections } };
}

/** A worker that was skipped, or whose model is down, would do no better a second time. */
const noResult = (outcome: Outcome) =>
  outcome.kind === 'failed' && outcome.retryable ? outcome.detail : undefined;

function objectTo(
  worker: Worker,
  record: WorkerRecord | undefined,
  sources: SessionSource[],
  goal: string,
): string | undefined {
  const { data: reply } = worker.reply.safeParse(record?.reply);
  if (!record || !reply) return 'Its result is missing, or not of the agreed shape.';
  const isEmptyBoast = claimsIn(reply).length === 0 && reply.confidence !== 'low' && !worker.mayFindNothing;
  if (isEmptyBoast && onTopic(goal, sources).length > 0) {
    return 'It reports success but delivered nothing, though the evidence has sources on the question.';
  }
  return inspect(worker, reply, sources, record.items).fault;
}
