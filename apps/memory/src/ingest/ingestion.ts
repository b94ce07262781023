import { Injectable, type BeforeApplicationShutdown } from '@nestjs/common';
import type { Delivery } from '@warrant/bus';
import { isProblem, Problem } from '@warrant/contracts';
import { Log } from '@warrant/platform';
import { Blobs, Database, insertBlobs, storable, type DocumentRow, type Sql } from '@warrant/store';
import { holdOffErasure } from '../erasure/erase-index.js';
import type { IngestSummary } from '../ingest-thread.js';
import { ReaderPool } from './reader-pool.js';
import { writeSlice } from './write-slice.js';

const MAX_DELIVERIES = 8;
const PROGRESS_STEP = 0.02;

class Withdrawn extends Error {}

/** Takes an upload from `processing` to `ready` or `failed`. Search sees none of it until then. */
@Injectable()
export class Ingestion implements BeforeApplicationShutdown {
  private stopping = false;

  constructor(
    private readonly database: Database,
    private readonly blobs: Blobs,
    private readonly readers: ReaderPool,
    private readonly log: Log,
  ) {}

  async ingest(tenant_id: string, document: DocumentRow, delivery: Delivery): Promise<void> {
    const { document_id, name, example, parts } = document;
    let shown = 0;
    try {
      if (delivery.count > MAX_DELIVERIES) {
        throw new Problem(
          'unreadable_file',
          `Reading the file was cut short ${MAX_DELIVERIES} times. Upload it again.`,
        );
      }
      const bytes = await this.blobs.getFile(tenant_id, parts);
      const summary = await this.readers.read({ name, example, bytes }, async ({ progress, slice }) => {
        if (!slice && progress < shown + PROGRESS_STEP) return;
        shown = progress;
        await this.whileProcessing(
          tenant_id,
          document_id,
          progress,
          (sql) => slice && writeSlice(sql, document_id, slice),
        );
      });
      await this.whileProcessing(tenant_id, document_id, 1, (sql) => markReady(sql, document_id, summary));
    } catch (error) {
      if (error instanceof Withdrawn) return;
      // Neither an outage nor a shutdown says anything about the file.
      if (this.stopping || isProblem(error, 'unavailable')) throw error;
      this.log.failure('A document could not be read', error, { tenant_id, document_id });
      await this.database.query(
        tenant_id,
        `update documents set status = 'failed', error = $2 where document_id = $1 and status = 'processing'`,
        [document_id, storable('', Problem.masking(error).message)],
      );
    }
  }

  beforeApplicationShutdown(): void {
    this.stopping = true;
  }

  /** Holds the document's row while it writes, so that nothing is added to one that has been deleted. */
  private whileProcessing(
    tenant_id: string,
    document_id: string,
    progress: number,
    write: (sql: Sql) => unknown,
  ) {
    return this.database.transaction(tenant_id, async (sql) => {
      const [, held] = await Promise.all([
        holdOffErasure(sql),
        sql(
          `update documents set progress = greatest(progress, $2) where document_id = $1 and status = 'processing' returning 1`,
          [document_id, progress],
        ),
      ]);
      if (held.length === 0) throw new Withdrawn();
      await write(sql);
    });
  }
}

function markReady(sql: Sql, document_id: string, summary: IngestSummary): Promise<unknown> {
  const { records, passages, terms, pages, unread_pages, warnings, tables } = summary;
  return Promise.all([
    tables && insertBlobs(sql, [tables], document_id),
    sql(
      `update documents set status = 'ready', records = $2, passages = $3, terms = $4, pages = $5,
         unread_pages = $6, warnings = $7, tables = $8
       where document_id = $1`,
      [
        document_id,
        records,
        passages,
        terms,
        pages,
        unread_pages,
        warnings.map((text) => storable('', text)),
        tables?.hash,
      ],
    ),
  ]);
}
