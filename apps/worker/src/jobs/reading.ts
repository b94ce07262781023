import type { Extents, Gap, SessionSource } from '@warrant/contracts';
import { packEvidence, packMissing, sourceIdsOf, type PackedEvidence, type Packing } from '@warrant/evidence';
import { workerIn, type Findings, type Reading } from '@warrant/missions';
import { LRUCache } from 'lru-cache';
import type { JobContext } from '../job-context.js';
import { roomOf } from '../model-call.js';
import type { WorkerResult } from './findings.js';
import { extentsOf } from './omissions.js';

/** The rest of the context is for instructions and the reply. */
export const SHARES = { evidence: 0.45, notes: 0.15, noted: 0.05, results: 0.15 };

/** A wave's workers and the writer all read the same evidence, so it is packed once. */
const packings = new LRUCache<string, PackedEvidence>({
  maxSize: 48 * 1024 * 1024,
  sizeCalculation: ({ text }) => text.length + 1,
  ttl: 60_000,
  ttlAutopurge: true,
});

export const cites = (claim: { evidence: string[] }, source_ids: string[]): boolean =>
  sourceIdsOf(claim).some((id) => source_ids.includes(id));

export const screenedIn = ({ sources, screening }: Findings): SessionSource[] =>
  sources.filter(({ source_id }) => !screening.out.includes(source_id));

export const isAllScreenedOut = (findings: Findings): boolean =>
  findings.screening.out.length > 0 && screenedIn(findings).length === 0;

/** The evidence and the notes as a model is shown them, and what did not fit. */
export async function readingOf(
  context: JobContext,
  findings: Findings,
  results: WorkerResult[],
  { shown, packing }: { shown: SessionSource[]; packing?: Packing },
): Promise<{ reading: Reading; extents: Extents; gaps: Gap[] }> {
  const { task, mission } = context;
  const room = roomOf(context);
  const shownIds = new Set(shown.map(({ source_id }) => source_id));
  const key = JSON.stringify([
    ...[task.tenant_id, task.brief, room, packing],
    task.sources.filter(({ source_id }) => shownIds.has(source_id)),
  ]);
  const packed =
    packings.get(key) ?? packEvidence(shown, findings.goal, Math.floor(room * SHARES.evidence), packing);
  packings.set(key, packed);

  // A note is left out when the validator doubts it, or another worker has made it already.
  const passedOver = new Set(results.flatMap(({ doubted }) => doubted));
  const usable = screenedIn(findings).map(({ source_id }) => source_id);
  const barred = task.sources.map(({ source_id }) => source_id).filter((id) => !usable.includes(id));
  const byWorker = results.map(({ worker, notes }) => {
    const { name: from, section, assign } = workerIn(mission, worker);
    const own = notes.filter(
      ({ claim }) => !cites(claim, barred) && !passedOver.has(claim.text) && passedOver.add(claim.text),
    );
    const kept = fitting(
      own.map((note) => ({ ...note, from })),
      (room * SHARES.notes) / results.length,
    );
    // What a worker puts in a section of its own reaches the reader anyway.
    return { kept, lost: (section ?? assign) ? 0 : own.length - kept.length };
  });
  const notes = byWorker.flatMap(({ kept }) => kept);
  const unfitted = byWorker.reduce((sum, { lost }) => sum + lost, 0);
  const detail = `Workers' notes that did not fit the writer's context: ${unfitted}.`;
  return {
    reading: {
      ...(await context.asked()),
      context: mission.context?.(findings) ?? [],
      evidence: packed.text,
      notes,
      noted: packMissing(
        notes.flatMap(({ claim }) => claim.evidence),
        shown,
        packed.text,
        room * SHARES.noted,
      ),
    },
    extents: extentsOf(shown, packed),
    gaps: unfitted > 0 ? [{ reason: 'evidence_omitted', detail }] : [],
  };
}

const fitting = (notes: Reading['notes'], room: number) =>
  notes.filter(({ claim }) => {
    const size = JSON.stringify(claim).length;
    if (size > room) return false;
    room -= size;
    return true;
  });
