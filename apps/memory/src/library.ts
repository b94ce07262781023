import { randomUUID } from 'node:crypto';
import { Injectable, type OnApplicationBootstrap } from '@nestjs/common';
import { Bus, type Delivery, type MessageTo } from '@warrant/bus';
import { Problem, type DocumentView, type Queues } from '@warrant/contracts';
import { areReadAlike, formatOf } from '@warrant/documents';
import { Repeating } from '@warrant/platform';
import { audit, Database, documentView, type DocumentRow } from '@warrant/store';
import { eraseFiles, eraseIndex, holdOffErasure } from './erasure.js';
import { Ingestion } from './ingest/ingestion.js';

type DocumentAddress = Queues['documents'];

/** A tenant's documents, from upload to deletion. */
@Injectable()
export class Library implements OnApplicationBootstrap {
  constructor(
    private readonly database: Database,
    private readonly bus: Bus,
    private readonly ingestion: Ingestion,
    private readonly repeating: Repeating,
  ) {}

  onApplicationBootstrap(): void {
    this.repeating.every('The document sweep', 3_000, () => this.resendLost());
  }

  /**
   * The same bytes are the same document. Sending again one that failed has it read afresh.
   * Throws `invalid_input` if the library holds them under an extension that is read differently.
   * Throws `conflict` if another upload got in first, or a deletion took the parts: store them and ask again.
   */
  async add({
    tenant_id,
    name,
    sha256,
    bytes,
    parts,
    example,
    by,
  }: MessageTo<'documents.add'>): Promise<DocumentView> {
    const [known] = await this.database.query<DocumentRow>(
      tenant_id,
      `select * from documents where sha256 = $1 and status <> 'deleted'`,
      [sha256],
    );
    if (known && known.status !== 'failed') {
      if (areReadAlike(known.name, name)) return documentView(known);
      throw new Problem(
        'invalid_input',
        `The same file is already in the library as "${known.name}". Delete that document to have it read as ${formatOf(name)}.`,
      );
    }
    try {
      formatOf(name);
    } catch (error) {
      await eraseFiles(this.database, tenant_id, parts);
      throw error;
    }
    if (known) await eraseIndex(this.database, { tenant_id, document_id: known.document_id });

    const row = await this.database.transaction(tenant_id, async (sql) => {
      const [, [added]] = await Promise.all([
        holdOffErasure(sql),
        sql<DocumentRow>(
          `insert into documents (document_id, name, sha256, bytes, parts, example)
         select $1, $2, $3, $4, $5, $6 where $5::text[] <@ array(select hash from blobs where hash = any ($5))
         on conflict (tenant_id, sha256) where status <> 'deleted' do update
           set name = excluded.name, status = 'processing', error = null, progress = 0 where documents.status = 'failed'
         returning *`,
          [randomUUID(), name, sha256, bytes, parts, example],
        ),
      ]);
      if (added) await audit(sql, 'document.uploaded', by, { document_id: added.document_id, sha256, bytes });
      return added;
    });
    if (!row) throw new Problem('conflict', 'The same file was being added or deleted. Send it again.');
    // It is accepted now; if the bus is away, the sweep sends it.
    await this.enqueue({ tenant_id, document_id: row.document_id }).catch(() => undefined);
    return documentView(row);
  }

  /** It leaves search with the first statement. Sessions keep the snapshots that they retrieved. */
  async delete({ by, ...address }: MessageTo<'documents.delete'>): Promise<void> {
    const { tenant_id, document_id } = address;
    const [[row]] = await this.database.batch(tenant_id, (sql) => [
      sql<DocumentRow>(
        `update documents set status = 'deleted' where document_id = $1 returning parts, tables`,
        [document_id],
      ),
      audit(sql, 'document.deleted', by, { document_id }),
    ]);
    if (row) await this.erase(address, row);
  }

  private async erase(address: DocumentAddress, row: Pick<DocumentRow, 'parts' | 'tables'>): Promise<void> {
    const { tenant_id, document_id } = address;
    await eraseIndex(this.database, address);
    await eraseFiles(this.database, tenant_id, row.parts.concat(row.tables ?? []));
    // The row goes last: while it stands, the sweep finishes a deletion that was cut short.
    await this.database.query(tenant_id, 'delete from documents where document_id = $1', [document_id]);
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
    if (row?.status === 'deleted') await this.erase(address, row);
    if (row?.status === 'processing')
      await this.ingestion.ingest(address.tenant_id, { ...row, status: 'processing' }, delivery);
  }

  private enqueue(address: DocumentAddress): Promise<void> {
    return this.bus.enqueue('documents', address.document_id, address);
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
