import type { Freshness } from '@warrant/contracts';
import type { Comparison } from '@warrant/missions';
import type { Database, SessionRow, Sql } from '@warrant/store';

type Marks = Freshness['changes'];

/** By session. A report that no watch has checked has none. */
export async function readFreshness(
  database: Database,
  tenant_id: string,
  sessions: Pick<SessionRow, 'session_id' | 'report'>[],
): Promise<Map<string, Freshness>> {
  const released = sessions.flatMap(({ session_id, report }) => (report ? session_id : []));
  if (released.length === 0) return new Map();
  const [found] = await database.batch(tenant_id, (sql) => [storedFor(sql, released)]);
  return found;
}

async function storedFor(sql: Sql, session_ids: string[]): Promise<Map<string, Freshness>> {
  const rows = await sql<{ session_id: string; freshness: Freshness }>(
    'select session_id, freshness from report_freshness where session_id = any ($1)',
    [session_ids],
  );
  return new Map(rows.map(({ session_id, freshness }) => [session_id, freshness]));
}

/** Writes what one run found beside each report that it bears on. Returns the marks that are news, by session. */
export async function recordFreshness(
  sql: Sql,
  { changes, unchanged, unchecked }: Comparison,
  { found_by, found_at }: Pick<Marks[number], 'found_by' | 'found_at'>,
): Promise<Map<string, Marks>> {
  const found = changes.flatMap(({ kind, affected }) => affected.map((mention) => ({ kind, ...mention })));
  const unknown = unchecked.flatMap(({ mentions }) => mentions);
  const bornOn = [...found, ...unknown, ...unchanged.flatMap(({ mentions }) => mentions)];
  const session_ids = [...new Set(bornOn.map(({ session_id }) => session_id))];
  // Two watches can follow one report, and each adds to what the other wrote.
  await sql(
    `select pg_advisory_xact_lock(hashtext('freshness'), hashtext(current_setting('warrant.tenant')))`,
  );
  const stored = await storedFor(sql, session_ids);

  const news = new Map<string, Marks>();
  const rows = session_ids.map((session_id) => {
    const before = stored.get(session_id);
    const marks = before?.changes ?? [];
    const added = found.flatMap(({ kind, source_id, claims, ...mention }): Marks => {
      if (mention.session_id !== session_id) return [];
      const alike = marks.filter((mark) => mark.source_id === source_id && mark.kind === kind);
      const named = new Set(alike.flatMap(({ claim_ids }) => claim_ids));
      const claim_ids = claims.map(({ claim_id }) => claim_id).filter((id) => !named.has(id));
      return alike.length > 0 && claim_ids.length === 0
        ? []
        : [{ source_id, kind, claim_ids, found_at, found_by }];
    });
    if (added.length > 0) news.set(session_id, added);
    const latest =
      before && before.checked_at > found_at
        ? before
        : {
            checked_at: found_at,
            unchecked: unknown.flatMap((mention) =>
              mention.session_id === session_id ? mention.source_id : [],
            ),
          };
    const all = [...marks, ...added];
    return { session_id, freshness: { ...latest, stale: all.length > 0, changes: all } satisfies Freshness };
  });
  await sql(
    `insert into report_freshness (session_id, freshness)
     select session_id, freshness from json_to_recordset($1) as checked (session_id uuid, freshness json)
     where session_id in (select session_id from sessions)
     on conflict (session_id) do update set freshness = excluded.freshness`,
    [JSON.stringify(rows)],
  );
  return news;
}
