import type { Baseline, DataTable, Hash, KnownWork, SessionSource, SourceSnapshot } from '@warrant/contracts';
import type { Blobs } from './blobs.js';
import type { Database } from './database.js';
import { readReadyDocument } from './rows.js';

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

  async known({ works: hash }: Baseline): Promise<KnownWork[]> {
    const works = await this.blobs.get<KnownWork<Hash>[]>(this.tenant_id, hash);
    const snapshots = await this.blobs.find<SourceSnapshot>(
      this.tenant_id,
      works.map(({ snapshot }) => snapshot),
    );
    return works.flatMap((work) => {
      const snapshot = snapshots.get(work.snapshot);
      return snapshot ? { ...work, snapshot } : [];
    });
  }
}
