import type { Gap, SessionSource, WorkerRecord } from '@warrant/contracts';
import { packEvidence, type PackedEvidence } from '@warrant/evidence';
import { findWorker, type Reading } from '@warrant/missions';
import { LRUCache } from 'lru-cache';
import type { JobContext } from '../job-context.js';

/** The rest of the context is for instructions, notes and the reply. */
const EVIDENCE_SHARE = 0.45;
const NOTES_SHARE = 0.2;
/** On the low side, since figures and drug names take many tokens. */
const CHARACTERS_A_TOKEN = 3;

/** A wave's workers and the writer all read the same evidence, so it is packed once. */
const packings = new LRUCache<string, PackedEvidence>({ max: 256, ttl: 60_000 });

interface Material {
  reading: Reading;
  sources: SessionSource[];
  /** The replies of the workers that this step waited for, by worker. */
  replies: Map<string, unknown>;
  /** What did not fit. */
  gaps: Gap[];
}

export async function readMaterial(context: JobContext): Promise<Material> {
  const { task, brief, ports } = context;
  const finished = task.settled.flatMap(({ step_id, job, outcome }) =>
    job.kind === 'worker' && outcome.kind === 'worker' && task.needs.includes(step_id)
      ? { ...job, ...outcome }
      : [],
  );
  const [sources, records] = await Promise.all([
    context.sources(),
    ports.blobs.find<WorkerRecord>(
      task.tenant_id,
      finished.map(({ output }) => output),
    ),
  ]);

  const room = ports.contextTokens * CHARACTERS_A_TOKEN;
  const key = JSON.stringify([task.tenant_id, task.brief, sources.length, task.sources]);
  const packed = packings.get(key) ?? packEvidence(sources, brief.goal, Math.floor(room * EVIDENCE_SHARE));
  packings.set(key, packed);

  const allNotes = finished.map(({ worker, output }) =>
    (records.get(output)?.notes ?? []).map((note) => ({ ...note, from: findWorker(worker).name })),
  );
  const notes = allNotes.flatMap((own) => fitting(own, (room * NOTES_SHARE) / allNotes.length));
  return {
    reading: { goal: brief.goal, evidence: packed.text, notes },
    sources,
    replies: new Map(finished.map(({ worker, output }) => [worker, records.get(output)?.reply])),
    gaps: omissions(packed, sources, allNotes.flat().length - notes.length),
  };
}

const fitting = (notes: Reading['notes'], room: number) =>
  notes.filter(({ claim }) => (room -= JSON.stringify(claim).length) >= 0);

function omissions({ omitted }: PackedEvidence, sources: SessionSource[], notes: number): Gap[] {
  const titles = (whole: boolean) =>
    omitted.flatMap((one) => {
      const title = sources.find(({ source_id }) => source_id === one.source_id)?.snapshot.title;
      return one.whole === whole && title ? `"${title.slice(0, 100)}"` : [];
    });
  const named = (all: string[]) =>
    all.slice(0, 5).join('; ') + (all.length > 5 ? `; and ${all.length - 5} more` : '');
  const [unread, excerpted] = [titles(true), titles(false)];
  return [
    unread.length > 0 && `Not read, as they did not fit the model's context: ${named(unread)}.`,
    excerpted.length > 0 &&
      `Read only in their most relevant parts, to fit the model's context: ${named(excerpted)}.`,
    notes > 0 && `Workers' notes that did not fit the writer's context: ${notes}.`,
  ].flatMap((detail) => (detail ? { reason: 'evidence_omitted', detail } : []));
}
