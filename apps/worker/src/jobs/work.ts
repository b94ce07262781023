import type { JobOf, StepProduct, WorkerRecord } from '@warrant/contracts';
import { packEvidence } from '@warrant/evidence';
import { findWorker, workerPrompt } from '@warrant/missions';
import type { JobContext } from '../job-context.js';
import { converse } from '../tool-loop/converse.js';
import { inspect } from './inspection.js';
import { readMaterial, SHARES } from './reading.js';

/** One L4 worker reads the evidence and checks its own result. Only claims that pass go on as its notes. */
export async function work(context: JobContext, job: JobOf<'worker'>): Promise<StepProduct> {
  const worker = findWorker(job.worker);
  const { reading, sources, shown } = await readMaterial(context);
  const turn = await converse(context, {
    ...{
      prompt: workerPrompt(worker, reading),
      tools: worker.tools,
      sources,
      shown,
      resultsShare: SHARES.results,
    },
    show: (found, room) => packEvidence(found, reading.goal, room).text,
  });
  if (!('reply' in turn)) return turn;

  const { reply } = turn;
  const items = reading.notes.length;
  const { claims, notes, fault } = inspect(worker, reply, sources, items);
  const doubts = worker.rulesOnNotes?.(reply) ?? [];
  const doubted = reading.notes
    .filter((_, index) => doubts.includes(`C${index + 1}`))
    .map(({ claim }) => claim.text);
  const output = context.keep({ reply, notes, items, doubted } satisfies WorkerRecord);
  return {
    outcome: { kind: 'worker', output, claims, passed: notes.length, self_rating: reply.confidence, fault },
  };
}
