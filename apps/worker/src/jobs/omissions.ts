import type { Extents, Gap, SessionSource } from '@warrant/contracts';
import type { PackedEvidence } from '@warrant/evidence';
import { shortened } from './shortened.js';

const LEAST_TO_MOST: Extents[string][] = ['near_miss', 'none', 'part', 'all'];

export function extentsOf(shown: SessionSource[], { omitted }: PackedEvidence): Extents {
  const extents: Extents = Object.fromEntries(shown.map(({ source_id }) => [source_id, 'all']));
  for (const { source_id, whole, near_miss } of omitted)
    extents[source_id] = near_miss ? 'near_miss' : whole ? 'none' : 'part';
  return extents;
}

/** What no model read in full. A source counts by whoever was shown most of it. */
export function omissions(readers: Extents[], sources: SessionSource[]): Gap[] {
  const titles = (extent: Extents[string]) =>
    sources.flatMap(({ source_id, snapshot }) => {
      const most = LEAST_TO_MOST.findLast((one) => readers.some((extents) => extents[source_id] === one));
      return most === extent ? `"${shortened(snapshot.title, 100)}"` : [];
    });
  const named = (all: string[]) =>
    all.slice(0, 3).join('; ') + (all.length > 3 ? `; and ${all.length - 3} more` : '');
  const [unread, excerpted, nearMisses] = [titles('none'), titles('part'), titles('near_miss').length];
  return [
    unread.length > 0 && `Not read, as they did not fit the model's context: ${named(unread)}.`,
    excerpted.length > 0 &&
      `Read only in their most relevant parts, to fit the model's context: ${named(excerpted)}.`,
    nearMisses > 0 &&
      `Search results that never name the question's subject, and were read only in part or not at all: ${nearMisses}.`,
  ].flatMap((detail) => (detail ? { reason: 'evidence_omitted', detail } : []));
}
