import type { Database } from '@warrant/store';
import { LRUCache } from 'lru-cache';
import { bestFirst, type ScoredPassage } from './bm25.js';

/** Exact, not approximate: the passages most like a unit vector, best first. */
export type Nearest = (
  tenant_id: string,
  document_ids: string[],
  vector: Float32Array,
) => Promise<ScoredPassage[]>;

const MOST = 100;
const ROWS_AT_ONCE = 100;

export const inDatabase =
  (database: Database): Nearest =>
  (tenant_id, document_ids, vector) =>
    database.query<ScoredPassage>(
      tenant_id,
      `select * from (
         select document_id, number as passage, record, -(embedding::vector <#> $2::vector) as score
         from passages where document_id = any ($1) order by score desc, number limit ${MOST}) as best
       where score > 0`,
      [document_ids, `[${vector.join()}]`],
    );

interface Embedded {
  passage: number;
  record: number;
  vector: Float32Array;
}

/** For servers without pgvector. A document's vectors are read once and kept. */
export class InProcess {
  private readonly documents = new LRUCache<string, Embedded[], string>({
    maxSize: 512 * 1024 * 1024,
    sizeCalculation: (rows) => 1 + rows.length * (rows[0]?.vector.byteLength ?? 0),
    ttl: 3_600_000,
    ignoreFetchAbort: true,
    fetchMethod: (document_id, _stale, { context }) => this.load(context, document_id),
  });

  constructor(private readonly database: Database) {}

  readonly nearest: Nearest = async (tenant_id, document_ids, query) => {
    const scored: ScoredPassage[] = [];
    for (const document_id of document_ids) {
      for (const { passage, record, vector } of await this.documents.forceFetch(document_id, {
        context: tenant_id,
      })) {
        const score = dot(vector, query);
        if (score > 0) scored.push({ document_id, passage, record, score });
      }
    }
    return scored.sort(bestFirst).slice(0, MOST);
  };

  private async load(tenant_id: string, document_id: string): Promise<Embedded[]> {
    const embedded: Embedded[] = [];
    for (;;) {
      const rows = await this.database.query<{ passage: number; record: number; embedding: number[] }>(
        tenant_id,
        `select number as passage, record, array_to_json(embedding) as embedding from passages
         where document_id = $1 and number >= $2 order by number limit ${ROWS_AT_ONCE}`,
        [document_id, embedded.length],
      );
      if (rows.length === 0) return embedded;
      for (const { embedding, ...place } of rows)
        embedded.push({ ...place, vector: Float32Array.from(embedding) });
    }
  }
}

function dot(one: Float32Array, other: Float32Array): number {
  let sum = 0;
  for (let index = 0; index < one.length; index++) sum += (one[index] ?? 0) * (other[index] ?? 0);
  return sum;
}
