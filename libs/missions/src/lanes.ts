import type { Rating, SessionSource } from '@warrant/contracts';
import type { Findings } from './material.js';
import { verdictsOn } from './prompts/judges.js';
import type { Assignment, Checking, Worker } from './worker.js';

// For workers that rule on numbered items, in lanes that run side by side.

/** Fewer than this are not worth a model call of their own. */
const FEWEST_SOURCES = 8;

/** A lane's part of a list. The first lanes fill up first, so a short list leaves the others idle. */
export function shareOf<Item>(items: Item[], lane: number, lanes: number, fewest = 1): Item[] {
  const size = Math.max(fewest, Math.ceil(items.length / lanes));
  return items.slice(lane * size, (lane + 1) * size);
}

/** Gives a lane its share of the sources, each as an item under its source id. */
export function bySource(
  sources: SessionSource[],
  lane: number,
  lanes: number,
  fewest = FEWEST_SOURCES,
): Assignment | undefined {
  const own = shareOf(sources, lane, lanes, fewest);
  const items = own.map(({ source_id, snapshot }) => ({
    key: source_id,
    text: `Source ${source_id}: ${snapshot.title.slice(0, 200).toWellFormed()}`,
  }));
  return own.length > 0 ? { items, sources: own, packing: { evenly: true } } : undefined;
}

export function unruled(
  { verdicts }: { verdicts: { id: string }[] },
  { items }: Checking,
): string | undefined {
  const missing = Array.from({ length: items }, (_, index) => `C${index + 1}`).filter(
    (id) => verdictsOn(id, verdicts).length === 0,
  );
  return missing.length > 0 ? `There is no verdict on ${missing.slice(0, 10).join(', ')}.` : undefined;
}

/** The verdicts of all of a worker's lanes, by the key of the item that each is on. */
export function verdictsOf<Verdict extends { id: string }>(
  findings: Findings,
  worker: Worker<{ verdicts: Verdict[]; confidence: Rating }>,
): Map<string, Verdict> {
  return new Map(
    findings.repliesOf(worker).flatMap(({ reply, keys }) =>
      keys.flatMap((key, index) =>
        verdictsOn(`C${index + 1}`, reply.verdicts)
          .slice(0, 1)
          .map((verdict) => [key, verdict] as const),
      ),
    ),
  );
}
