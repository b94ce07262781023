import {
  Problem,
  type DataTable,
  type Hash,
  type Report,
  type SessionSource,
  type SourceSnapshot,
} from '@warrant/contracts';
import type { Blobs } from './blobs.js';
import type { Database } from './database.js';
import { readReadyDocument, readSession } from './rows.js';

export interface StoredSource {
  source_id: string;
  tool: string;
  snapshot: Hash;
  retracted: boolean | null;
  matches?: SessionSource['matches'];
}

/** A session's sources with their text, and with what it last knew of a retraction. Erased ones are left out. */
export async function withSnapshots(
  blobs: Blobs,
  tenant_id: string,
  sources: StoredSource[],
): Promise<SessionSource[]> {
  const snapshots = await blobs.find<SourceSnapshot>(
    tenant_id,
    sources.map(({ snapshot }) => snapshot),
  );
  return sources.flatMap(({ source_id, tool, snapshot: hash, retracted, matches = [] }) => {
    const snapshot = snapshots.get(hash);
    if (!snapshot) return [];
    const checked = retracted === snapshot.retracted ? snapshot : { ...snapshot, retracted };
    return { source_id, tool, matches, snapshot: checked };
  });
}

/** Whole documents and released reports of one tenant, for a mission that is given them to work on. */
export class Shelf {
  constructor(
    private readonly database: Database,
    private readonly blobs: Blobs,
    private readonly tenant_id: string,
  ) {}

  async text(document_id: string): Promise<SourceSnapshot[]> {
    const { database, blobs, tenant_id } = this;
    await readReadyDocument(database, tenant_id, document_id);
    const rows = await database.query<{ snapshot: Hash }>(
      tenant_id,
      'select snapshot from records where document_id = $1 order by number',
      [document_id],
    );
    const hashes = rows.map(({ snapshot }) => snapshot);
    const snapshots = await blobs.find<SourceSnapshot>(tenant_id, hashes);
    return hashes.flatMap((hash) => snapshots.get(hash) ?? []);
  }

  async tables(document_id: string): Promise<DataTable[]> {
    const { tables } = await readReadyDocument(this.database, this.tenant_id, document_id);
    return tables ? this.blobs.get<DataTable[]>(this.tenant_id, tables) : [];
  }

  async file(document_id: string): Promise<Uint8Array> {
    const { parts } = await readReadyDocument(this.database, this.tenant_id, document_id);
    return this.blobs.getFile(this.tenant_id, parts);
  }

  async released(session_id: string) {
    const { database, blobs, tenant_id } = this;
    const { report } = await readSession(database, tenant_id, session_id);
    if (!report) throw new Problem('conflict', 'The earlier session has no released report.');
    const sources = await database.query<StoredSource>(
      tenant_id,
      `select 'S' || number as source_id, tool, snapshot, retracted
       from session_sources where session_id = $1 order by number`,
      [session_id],
    );
    return {
      session_id,
      report: await blobs.get<Report>(tenant_id, report),
      sources: await withSnapshots(blobs, tenant_id, sources),
    };
  }
}
