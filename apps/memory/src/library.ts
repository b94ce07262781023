import { Injectable, type OnApplicationBootstrap } from '@nestjs/common';
import { Bus, type Delivery, type MessageTo } from '@warrant/bus';
import { Problem, type Actor, type DocumentView, type Queues } from '@warrant/contracts';
import { areReadAlike, formatOf } from '@warrant/documents';
import { Repeating } from '@warrant/platform';
import { audit, Database, documentView, requireQuota, type DocumentRow, type Sql } from '@warrant/store';
import { Collector, tidySoon } from './erasure/collector.js';
import { eraseIndex, holdOffErasure } from './erasure/erase-index.js';
import { Ingestion } from './ingest/ingestion.js';

type DocumentAddress = Queues['documents'];

const FRONT_LANE_DOCUMENTS = 4;

/** A tenant's documents, from upload to deletion. */
@Injectable()
export class Library implements OnApplicationBootstrap {
  constructor(
    private readonly database: Database,
    private readonly bus: Bus,
    private readonly ingestion: Ingestion,
    private readonly collector: Collector,
    private readonly repeating: Repeating,
  ) {}

  onApplicationBootstrap(): void {
    this.repeating.every('The document sweep', 3_000, () => this.resendLost());
  }

  /**
   * Asked before a file is stored. The same bytes are the same document, which is returned unless it failed.
   * Throws if the file would be refused: for its type, for the quota, or because the library reads it differently.
   */
  async check({
    tenant_id,
    name,
    sha256,
    bytes,
  }: MessageTo<'documents.check'>): Promise<{ known?: DocumentView }> {
    const [[known]] = await this.database.batch(tenant_id, (sql) => [
      findByContent(sql, sha256),
      sql('update documents set uploaded_at = now() where sha256 = $1', [sha256]),
    ]);
    if (known && known.status !== 'failed') return { known: viewUnder(name, known) };
    formatOf(name);
    if (!known) await requireQuota(this.database, tenant_id, 'storage_bytes', bytes);
    return {};
  }

  /** Sending again a file that failed has it read afresh. */
  async add({
    tenant_id,
    name,
    sha256,
    bytes,
    parts,
    upload_id,
    example,
    by,
  }: MessageTo<'documents.add'>): Promise<DocumentView> {
    const [[known]] = await this.database.batch(tenant_id, (sql) => [findByContent(sql, sha256)]);
    if (known?.status === 'failed')
      await eraseIndex(this.database, { tenant_id, document_id: known.document_id });

    const row = await this.database.transaction(tenant_id, async (sql) => {
      const [, [added], [standing]] = await Promise.all([
        holdOffErasure(sql),
        sql<DocumentRow>(
          `insert into documents (document_id, name, sha256, bytes, parts, example) values ($1, $2, $3, $4, $5, $6)
           on conflict (tenant_id, sha256) where status <> 'deleted' do update
             set name = excluded.name, status = 'processing', error = null, progress = 0 where documents.status = 'failed'
           returning *`,
          [upload_id, name, sha256, bytes, parts, example],
        ),
        findByContent(sql, sha256),
      ]);
      // The conflict has locked the row, so it cannot have gone.
      const { document_id } = standing as DocumentRow;
      await sql('update blob_holds set holder = $2 where holder = $1 and holder <> $2', [
        upload_id,
        document_id,
      ]);
      if (added) await audit(sql, 'document.uploaded', by, { document_id, sha256, bytes });
      return standing as DocumentRow;
    });
    // It is accepted now; if the bus is away, the sweep sends it.
    await this.enqueue({ tenant_id, document_id: row.document_id }).catch(() => undefined);
    return viewUnder(name, row);
  }

  /** Sessions keep the snapshots that they retrieved. */
  async delete({ by, ...address }: MessageTo<'documents.delete'>): Promise<void> {
    await this.deleteRows(address, by);
    await this.collector.collectBriefly(address.tenant_id);
  }

  /** It leaves search with the first statement. Its blobs are left to the collector. `by` is null for housekeeping. */
  async deleteRows(address: DocumentAddress, by: Actor | null): Promise<void> {
    const { tenant_id, document_id } = address;
    await this.database.batch(tenant_id, (sql) => [
      sql(`update documents set status = 'deleted' where document_id = $1`, [document_id]),
      ...(by ? [tidySoon(sql)] : []),
      audit(sql, 'document.deleted', by, { document_id }),
    ]);
    await this.erase(address);
  }

  private async erase(address: DocumentAddress): Promise<void> {
    await eraseIndex(this.database, address);
    // The row goes last: while it stands, the sweep finishes a deletion that was cut short.
    await this.database.batch(address.tenant_id, (sql) => [
      sql('delete from documents where document_id = $1', [address.document_id]),
      sql('delete from blob_holds where holder = $1', [address.document_id]),
    ]);
  }

  async markDrafts({ tenant_id, document_ids }: MessageTo<'documents.mark_drafts'>): Promise<void> {
    await this.database.query(
      tenant_id,
      'update documents set draft = true where document_id = any ($1) and not example',
      [document_ids],
    );
  }

  async markRetracted({
    tenant_id,
    document_id,
    records,
  }: MessageTo<'documents.mark_retracted'>): Promise<void> {
    await this.database.query(
      tenant_id,
      `update records set retracted = coalesce(records.retracted, false) or checked.retracted
       from json_to_recordset($2) as checked (record int, retracted boolean)
       where document_id = $1 and number = checked.record`,
      [document_id, JSON.stringify(records)],
    );
  }

  /** Finishes whatever is unfinished about a document: its reading, or its deletion. */
  async finish(address: DocumentAddress, delivery: Delivery): Promise<void> {
    const [row] = await this.database.query<Omit<DocumentRow, 'status'> & { status: string }>(
      address.tenant_id,
      'select * from documents where document_id = $1',
      [address.document_id],
    );
    if (row?.status === 'deleted') await this.erase(address);
    if (row?.status === 'processing')
      await this.ingestion.ingest(address.tenant_id, { ...row, status: 'processing' }, delivery);
  }

  /** One tenant's long list of files must not keep another's one waiting. */
  private async enqueue(address: DocumentAddress): Promise<void> {
    const unread = await this.database.read(
      address.tenant_id,
      `select 1 from documents where status = 'processing' limit ${FRONT_LANE_DOCUMENTS + 1}`,
    );
    const lane = unread.length > FRONT_LANE_DOCUMENTS ? 'back' : 'front';
    await this.bus.enqueue('documents', address.document_id, address, { lane });
  }

  private async resendLost(): Promise<void> {
    const unfinished = await this.database.query<DocumentAddress>(
      null,
      'select * from unfinished_documents()',
    );
    if (unfinished.length === 0) return;
    const held = await this.bus.held('documents');
    for (const address of unfinished) if (!held.has(address.document_id)) await this.enqueue(address);
  }
}

const findByContent = (sql: Sql, sha256: string) =>
  sql<DocumentRow>(`select * from documents where sha256 = $1 and status <> 'deleted'`, [sha256]);

function viewUnder(name: string, row: DocumentRow): DocumentView {
  if (areReadAlike(row.name, name)) return documentView(row);
  throw new Problem(
    'invalid_input',
    `The same file is already in the library as "${row.name}". Delete that document to have it read as ${formatOf(name)}.`,
  );
}
