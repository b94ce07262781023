import type { JobOf, StepProduct, WorkerRecord } from '@warrant/contracts';
import { packEvidence } from '@warrant/evidence';
import { workerIn, workerPrompt } from '@warrant/missions';
import type { JobContext } from '../job-context.js';
import { withSharedMessages } from '../shared-messages.js';
import { converse } from '../tool-loop/converse.js';
import { foundBy, readFindings, workerResults } from './findings.js';
import { inspect } from './inspection.js';
import { isAllScreenedOut, readingOf, screenedIn, SHARES } from './reading.js';

/** One L4 worker reads the evidence and checks its own result. Only claims that pass go on as its notes. */
export async function work(context: JobContext, job: JobOf<'worker'>): Promise<StepProduct> {
  const { mission, task } = context;
  const worker = workerIn(mission, job.worker);
  const results = await workerResults(context);
  const findings = await readFindings(context, results);
  const { sources } = findings;

  // What a worker fetches reaches it as a tool result, so its opening messages, and each lane's share, stay the same.
  const beforeWorkers = task.settled.filter(({ caller }) => caller === undefined || caller === 'review');
  const readsAll = results.length > 0 && !worker.assign;
  const available = readsAll ? screenedIn(findings) : foundBy(beforeWorkers, screenedIn(findings));
  const assignment = await worker.assign?.({ ...findings, sources: available }, job.lane ?? 0);
  if (worker.assign ? !assignment : isAllScreenedOut(findings))
    return { outcome: { kind: 'skipped', reason: 'no_evidence' } };

  const shown = assignment?.sources ?? available;
  const { reading, extents } = await readingOf(context, findings, assignment ? [] : results, {
    shown,
    packing: assignment?.packing,
  });
  const turn = await converse(context, {
    prompt: withSharedMessages(workerPrompt(worker, reading, assignment)),
    tools: worker.takesInstruments ? [...worker.tools, ...(mission.instruments ?? [])] : worker.tools,
    ...{ sources, resultsShare: SHARES.results },
    show: (found, room, packing) => packEvidence(found, reading.goal, room, packing).text,
  });
  if (!('reply' in turn)) return turn;

  const { reply } = turn;
  const keys = assignment?.items.map(({ key }) => key);
  const items = (keys ?? reading.notes).length;
  const { claims, notes, fault } = inspect(worker, reply, sources, items);
  const doubts = worker.rulesOnNotes?.(reply) ?? [];
  const doubted = reading.notes
    .filter((_, index) => doubts.includes(`C${index + 1}`))
    .map(({ claim }) => claim.text);
  const output = context.keep({
    ...{ reply, notes, items, doubted, keys },
    screened_out: worker.screensOut?.(reply, keys ?? []),
    extents: assignment && extents,
  } satisfies WorkerRecord);
  return {
    outcome: { kind: 'worker', output, claims, passed: notes.length, self_rating: reply.confidence, fault },
  };
}
