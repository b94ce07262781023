import type { JobOf, StepProduct, WorkerRecord } from '@warrant/contracts';
import { checkClaim } from '@warrant/evidence';
import { claimsIn, findWorker, workerPrompt } from '@warrant/missions';
import type { JobContext } from '../job-context.js';
import { readMaterial } from './reading.js';

/** One L4 worker reads the evidence. Only claims that pass the coded checks go on as its notes. */
export async function work(context: JobContext, job: JobOf<'worker'>): Promise<StepProduct> {
  const { reading, sources } = await readMaterial(context);
  const reply = await context.ask(workerPrompt(findWorker(job.worker), reading));

  const claims = claimsIn(reply);
  const notes = claims.flatMap(({ topic, claim }) => {
    const check = checkClaim(claim, sources);
    return check.ok ? { topic, claim: check.claim } : [];
  });
  const output = context.keep({ reply, notes } satisfies WorkerRecord);
  return {
    outcome: {
      kind: 'worker',
      output,
      claims: claims.length,
      passed: notes.length,
      self_rating: reply.confidence,
    },
  };
}
