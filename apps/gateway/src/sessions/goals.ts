import type { Brief } from '@warrant/contracts';
import type { Blobs, SessionRow } from '@warrant/store';

/** Reads the sessions' goals together, since a row holds only the hash of its brief. */
export async function readGoals(
  blobs: Blobs,
  tenant_id: string,
  sessions: SessionRow[],
): Promise<(session: SessionRow) => string> {
  const hashes = sessions.map(({ charter }) => charter.brief);
  const briefs = await blobs.find<Brief>(tenant_id, hashes);
  return ({ charter }) => briefs.get(charter.brief)?.goal ?? '';
}
