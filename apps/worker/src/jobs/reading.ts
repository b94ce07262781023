import type { Gap, SessionSource, SettledStep, WorkerRecord } from '@warrant/contracts';
import { packEvidence, type PackedEvidence } from '@warrant/evidence';
import { findWorker, type Reading } from '@warrant/missions';
import { LRUCache } from 'lru-cache';
import type { JobContext } from '../job-context.js';
import { roomOf } from '../model-call.js';
import { shortened } from './shortened.js';

/** The rest of the context is for instructions and the reply. */
export const SHARES = { evidence: 0.45, notes: 0.15, results: 0.15 };

/** A wave's workers and the writer all read the same evidence, so it is packed once. */
const packings = new LRUCache<string, PackedEvidence>({ max: 256, ttl: 60_000 });

interface Material {
  reading: Reading;
  /** All of the session's, any of which may be cited. */
  sources: SessionSource[];
  shown: SessionSource[];
  /** The replies of the workers that this step waited for, by worker. */
  replies: Map<string, unknown>;
  /** What did not fit. */
  gaps: Gap[];
}

export function foundBy(steps: SettledStep[], sources: SessionSource[]): SessionSource[] {
  const ids = new Set(steps.flatMap(({ source_ids = [] }) => source_ids));
  return sources.filter(({ source_id }) => ids.has(source_id));
}

export const cites = ({ evidence }: { evidence: string[] }, source_ids: string[]): boolean =>
  evidence.some((id) => source_ids.includes(id.slice(0, id.indexOf('.'))));

export async function readMaterial(context: JobContext, excluded: string[] = []): Promise<Material> {
  const { task, brief } = context;
  const finished = task.settled.flatMap(({ step_id, job, outcome, shortfall }) =>
    job.kind === 'worker' &&
    outcome.kind === 'worker' &&
    shortfall?.reason !== 'step_failed' &&
    task.needs.includes(step_id)
      ? { ...job, ...outcome }
      : [],
  );
  const [sources, records, asked] = await Promise.all([
    context.sources(),
    context.readAll<WorkerRecord>(finished.map(({ output }) => output)),
    context.asked(),
  ]);

  // What a worker fetches for itself reaches it as a tool result, so its opening messages stay the same.
  const beforeWorkers = task.settled.filter(({ caller }) => caller === undefined || caller === 'review');
  const available =
    task.job.kind === 'worker' && finished.length === 0 ? foundBy(beforeWorkers, sources) : sources;
  const shown = available.filter(({ source_id }) => !excluded.includes(source_id));
  const room = roomOf(context);
  const ids = new Set(shown.map(({ source_id }) => source_id));
  const key = JSON.stringify([
    task.tenant_id,
    task.brief,
    room,
    task.sources.filter(({ source_id }) => ids.has(source_id)),
  ]);
  const packed = packings.get(key) ?? packEvidence(shown, brief.goal, Math.floor(room * SHARES.evidence));
  packings.set(key, packed);

  // A note is left out when the validator doubts it, or another worker has made it already.
  const passedOver = new Set([...records.values()].flatMap((record) => record.doubted));
  const byWorker = finished.map(({ worker, output }) => {
    const { name: from, section } = findWorker(worker);
    const own = (records.get(output)?.notes ?? []).filter(
      ({ claim }) => !cites(claim, excluded) && !passedOver.has(claim.text) && passedOver.add(claim.text),
    );
    const kept = fitting(
      own.map((note) => ({ ...note, from })),
      (room * SHARES.notes) / finished.length,
    );
    // What a worker puts in a section of its own reaches the reader anyway.
    return { kept, lost: section ? 0 : own.length - kept.length };
  });
  const notes = byWorker.flatMap(({ kept }) => kept);
  const unfitted = byWorker.reduce((sum, { lost }) => sum + lost, 0);
  return {
    reading: { ...asked, evidence: packed.text, notes },
    ...{ sources, shown },
    replies: new Map(finished.map(({ worker, output }) => [worker, records.get(output)?.reply])),
    gaps: [
      ...omissions(packed.omitted, sources),
      ...(unfitted > 0
        ? [
            {
              reason: 'evidence_omitted',
              detail: `Workers' notes that did not fit the writer's context: ${unfitted}.`,
            } as const,
          ]
        : []),
    ],
  };
}

const fitting = (notes: Reading['notes'], room: number) =>
  notes.filter(({ claim }) => {
    const size = JSON.stringify(claim).length;
    if (size > room) return false;
    room -= size;
    return true;
  });

export function omissions(omitted: PackedEvidence['omitted'], sources: SessionSource[]): Gap[] {
  const titles = (whole: boolean) =>
    omitted.flatMap((one) => {
      const title = sources.find(({ source_id }) => source_id === one.source_id)?.snapshot.title;
      return one.whole === whole && title ? `"${shortened(title, 100)}"` : [];
    });
  const named = (all: string[]) =>
    all.slice(0, 3).join('; ') + (all.length > 3 ? `; and ${all.length - 3} more` : '');
  const [unread, excerpted] = [titles(true), titles(false)];
  return [
    unread.length > 0 && `Not read, as they did not fit the model's context: ${named(unread)}.`,
    excerpted.length > 0 &&
      `Read only in their most relevant parts, to fit the model's context: ${named(excerpted)}.`,
  ].flatMap((detail) => (detail ? { reason: 'evidence_omitted', detail } : []));
}
