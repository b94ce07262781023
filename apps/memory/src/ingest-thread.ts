// Reading a file is slow and takes untrusted bytes, so it runs in a thread that can be capped and killed.
import type { MessagePort } from 'node:worker_threads';
import { Problem, type ProblemDocument } from '@warrant/contracts';
import { readDocument } from '@warrant/documents';
import { pack, type Packed } from '@warrant/store';
import { indexDocument, type IndexTotals, type Slice } from './ingest/index-document.js';

export interface IngestJob {
  name: string;
  bytes: Uint8Array;
  example: boolean;
  /** Receives IngestUpdates, and is closed after the last. */
  port: MessagePort;
}

export interface IngestUpdate {
  progress: number;
  slice?: Slice;
}

export interface IngestSummary extends IndexTotals {
  records: number;
  pages?: number;
  unread_pages: number[];
  warnings: string[];
  tables?: Packed;
}

export type IngestResult = { summary: IngestSummary } | { problem: ProblemDocument };

const FICTIONAL = 'Fictional: invented as an example';

export default async function ingest({ name, bytes, example, port }: IngestJob): Promise<IngestResult> {
  const send = (update: IngestUpdate) => port.postMessage(update);
  try {
    const { records, tables, pages, unread_pages, warnings } = await readDocument(
      { name, bytes },
      (fraction) => send({ progress: fraction / 2 }),
    );
    if (example) for (const { facts } of records) facts.caveats = [FICTIONAL, ...(facts.caveats ?? [])];
    const totals = indexDocument(records, (slice, done) => send({ progress: 0.5 + done * 0.45, slice }));
    const packedTables = tables.length > 0 ? pack(JSON.stringify(tables)) : undefined;
    return {
      summary: { ...totals, records: records.length, pages, unread_pages, warnings, tables: packedTables },
    };
  } catch (error) {
    if (error instanceof Problem) return { problem: error.toDocument() };
    throw error;
  } finally {
    port.close();
  }
}
