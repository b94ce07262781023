import type { Brief } from '@warrant/contracts';
import type { Blobs, Database, SessionRow } from '@warrant/store';
import type { WatchRow } from './rows.js';

export const FOLLOWED_ERASED = 'The report that it follows has been erased.';

/** A watch keeps no copy of the question of a report that it follows, so that erasing the report erases that too. */
export async function questionOf(
  database: Database,
  blobs: Blobs,
  { tenant_id, request, follows }: WatchRow,
): Promise<string | undefined> {
  if (!follows) return request.goal;
  const [followed] = await database.query<Pick<SessionRow, 'charter'>>(
    tenant_id,
    'select charter from sessions where session_id = $1',
    [follows],
  );
  return followed && (await blobs.get<Brief>(tenant_id, followed.charter.brief)).goal;
}
