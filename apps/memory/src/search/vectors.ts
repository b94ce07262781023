import { Injectable, type OnApplicationBootstrap, type OnApplicationShutdown } from '@nestjs/common';
import { isProblem, Problem, type Hash, type Queues, type SourceSnapshot } from '@warrant/contracts';
import { maskContacts } from '@warrant/evidence';
import { Embedder, readEmbeddingSettings } from '@warrant/model';
import { Config, Log, Repeating } from '@warrant/platform';
import { Blobs, Database } from '@warrant/store';
import type { ScoredPassage } from './bm25.js';
import { inDatabase, InProcess, type Nearest } from './nearest.js';

const PASSAGES_AT_ONCE = 32;
/** Keywords can answer at once, so a search waits only briefly for the model. */
const QUERY_LIMIT_MS = 5_000;

/**
 * The embedding half of hybrid search. Passages are embedded after their document is ready, so an upload
 * never waits on the model, and a change of model is caught up with by itself.
 */
@Injectable()
export class Vectors implements OnApplicationBootstrap, OnApplicationShutdown {
  private readonly embedder?: Embedder;
  private findNearest?: Nearest;

  constructor(
    private readonly database: Database,
    private readonly blobs: Blobs,
    private readonly repeating: Repeating,
    private readonly log: Log,
    config: Config,
  ) {
    const settings = readEmbeddingSettings(config.env);
    this.embedder = settings && new Embedder(settings);
  }

  get enabled(): boolean {
    return this.embedder !== undefined;
  }

  async onApplicationBootstrap(): Promise<void> {
    const { embedder, database } = this;
    if (!embedder) return;
    const pgvector = await database.query(null, `select where to_regtype('vector') is not null`);
    this.findNearest = pgvector.length > 0 ? inDatabase(database) : new InProcess(database).nearest;
    this.repeating.every('Embedding', 500, () => this.catchUp(embedder));
  }

  async onApplicationShutdown(): Promise<void> {
    await this.embedder?.close();
  }

  /** When embeddings cannot help, the keyword ranking stands alone, and the caveat says so. */
  async nearest(
    tenant_id: string,
    document_ids: string[],
    query: string,
  ): Promise<{ nearest: ScoredPassage[]; caveat?: string }> {
    const { embedder, findNearest } = this;
    if (!embedder || !findNearest) return { nearest: [] };
    const embedded = await this.database.query<{ document_id: string }>(
      tenant_id,
      'select document_id from documents where document_id = any ($1) and embedded_with = $2',
      [document_ids, embedder.model],
    );
    // Fusing a part of the library would rank that part above the rest.
    if (embedded.length < document_ids.length) {
      return { nearest: [], caveat: 'Some documents were not yet embedded, so only keywords were matched.' };
    }
    try {
      const [vector] = (await embedder.embed([query], AbortSignal.timeout(QUERY_LIMIT_MS))) as [Float32Array];
      return { nearest: await findNearest(tenant_id, document_ids, unit(vector)) };
    } catch (error) {
      const why = isProblem(error, 'model_failed') ? error.message : undefined;
      if (!why && (error as Error).name !== 'TimeoutError') throw error;
      return {
        nearest: [],
        caveat: `Only keywords were matched. ${why ?? 'The embedding model did not answer in time.'}`,
      };
    }
  }

  private async catchUp(embedder: Embedder): Promise<void> {
    const documents = await this.database.query<Queues['documents']>(
      null,
      'select * from documents_to_embed($1)',
      [embedder.model],
    );
    for (const address of documents) {
      await this.embedDocument(embedder, address).catch((error: unknown) => {
        const outage = error instanceof Problem ? new Problem('unavailable', error.message) : error;
        this.log.failure('A document was not embedded', outage, address);
      });
    }
  }

  private async embedDocument(
    embedder: Embedder,
    { tenant_id, document_id }: Queues['documents'],
  ): Promise<void> {
    for (let after = -1; ;) {
      const rows = await this.database.query<{
        number: number;
        snapshot: Hash;
        span_start: number;
        span_end: number;
      }>(
        tenant_id,
        `select passages.number, span_start, span_end,
           (select snapshot from records where document_id = $1 and number = passages.record)
         from passages where document_id = $1 and number > $2 and embedded_with is distinct from $3
         order by number limit ${PASSAGES_AT_ONCE}`,
        [document_id, after, embedder.model],
      );
      const last = rows.at(-1);
      if (!last) break;
      after = last.number;

      const snapshots = await this.blobs.find<SourceSnapshot>(tenant_id, [
        ...new Set(rows.map(({ snapshot }) => snapshot)),
      ]);
      const vectors = await embedder.embed(
        rows.map(({ snapshot, span_start, span_end }) => {
          const { title = '', text = '' } = snapshots.get(snapshot) ?? {};
          return maskContacts(`${title}\n${text.slice(span_start, span_end)}`);
        }),
      );
      await this.database.query(
        tenant_id,
        `update passages set embedding = vector::real[], embedded_with = $2
         from unnest($3::int[], $4::text[]) as embedded (passage, vector) where document_id = $1 and number = passage`,
        [
          document_id,
          embedder.model,
          rows.map(({ number }) => number),
          vectors.map((vector) => `{${unit(vector).join()}}`),
        ],
      );
    }
    await this.database.query(tenant_id, 'update documents set embedded_with = $2 where document_id = $1', [
      document_id,
      embedder.model,
    ]);
  }
}

/** With unit vectors, the dot product is the cosine. */
function unit(vector: Float32Array): Float32Array {
  const length = Math.hypot(...vector) || 1;
  return vector.map((value) => value / length);
}
