import { Injectable } from '@nestjs/common';
import type { MessageTo, ReplyFrom } from '@warrant/bus';
import { Problem, type Hash, type LibraryHit } from '@warrant/contracts';
import { terms } from '@warrant/evidence';
import { Database, isUuid } from '@warrant/store';
import { scoreBm25, type PostingRow, type ScoredPassage } from './bm25.js';
import { fuse } from './fuse.js';
import { Vectors } from './vectors.js';

/** Beyond the overall best, each record brings this many of its own best passages. */
const PASSAGES_A_RECORD = 8;
const FUSED_DEPTH = 1_000;
const MOST_NAMED = 10;

/** Documents that were named, and otherwise the tenant's own or the examples, never both. A draft is no evidence unless it is named. */
const IN_SCOPE = `status <> 'deleted' and (document_id = any ($1::uuid[]) or (example = $2::boolean and not draft))`;

interface ScopeRow {
  ready: string[] | null;
  named: number;
  passages: number;
  terms: number;
  unread: { name: string; status: string; unread_pages: number[] }[] | null;
}

@Injectable()
export class Search {
  constructor(
    private readonly database: Database,
    private readonly vectors: Vectors,
  ) {}

  async search(message: MessageTo<'memory.search'>): Promise<ReplyFrom<'memory.search'>> {
    const { tenant_id, query, limit, document_ids = [], example_library = false } = message;
    if (!document_ids.every(isUuid)) throw new Problem('not_found', 'There is no such document.');
    const scope = [document_ids, example_library || (document_ids.length > 0 ? null : false)];
    const words = [...new Set(terms(query))];

    // The postings are read first: a document that is deleted between the two reads drops out of both.
    const [rows, [corpus]] = (await this.database.batch(tenant_id, (sql) => [
      sql<PostingRow>(
        `with found as materialized (select term, document_id, entries from postings where term = any ($3))
         select * from found where document_id in (select document_id from documents where status = 'ready' and ${IN_SCOPE})`,
        [...scope, words],
      ),
      sql<ScopeRow>(
        `select array_agg(document_id) filter (where status = 'ready' and $3) as ready,
           count(*) filter (where document_id = any ($1))::int as named,
           coalesce(sum(passages), 0)::float8 as passages, coalesce(sum(terms), 0)::float8 as terms,
           json_agg(json_build_object('name', name, 'status', status, 'unread_pages', unread_pages) order by name)
             filter (where status <> 'ready' or unread_pages <> '{}') as unread
         from documents where ${IN_SCOPE}`,
        [...scope, this.vectors.enabled],
      ),
    ])) as [PostingRow[], [ScopeRow]];

    const gone = new Set(document_ids.map((id) => id.toLowerCase())).size - corpus.named;
    const caveats = describeUnread(corpus, gone);
    let ranking = corpus.passages > 0 ? scoreBm25(rows, corpus) : [];
    if (corpus.ready) {
      const { nearest, caveat } = await this.vectors.nearest(tenant_id, corpus.ready, query);
      if (nearest.length > 0)
        ranking = fuse([ranking.slice(0, FUSED_DEPTH), nearest]).concat(
          ranking.slice(FUSED_DEPTH).map((entry) => ({ ...entry, score: 0 })),
        );
      if (caveat) caveats.push(caveat);
    }
    const { chosen, total } = bestRecords(ranking, limit);
    return { hits: await this.locate(tenant_id, chosen), total, caveats };
  }

  private async locate(tenant_id: string, chosen: ScoredPassage[]): Promise<LibraryHit[]> {
    if (chosen.length === 0) return [];
    const rows = await this.database.query<{
      position: number;
      snapshot: Hash;
      retracted: boolean | null;
      span: [number, number];
    }>(
      tenant_id,
      `select position::int, snapshot, retracted, array[span_start, span_end] as span
       from unnest($1::uuid[], $2::int[]) with ordinality as wanted (document_id, number, position),
       lateral (select * from passages where document_id = wanted.document_id and number = wanted.number limit 1) as passage,
       lateral (select * from records where document_id = wanted.document_id and number = passage.record limit 1) as record
       order by position`,
      [chosen.map(({ document_id }) => document_id), chosen.map(({ passage }) => passage)],
    );
    const hits = new Map<string, LibraryHit>();
    for (const { position, snapshot, retracted, span } of rows) {
      const { document_id, record, score } = chosen[position - 1] as ScoredPassage;
      const hit = hits.get(`${document_id}:${record}`) ?? { document_id, snapshot, retracted, passages: [] };
      hit.passages.push({ span, score });
      hits.set(`${document_id}:${record}`, hit);
    }
    return [...hits.values()];
  }
}

/** A record ranks by its best passage, so one long document cannot crowd the others out. */
function bestRecords(ranking: ScoredPassage[], limit: number): { chosen: ScoredPassage[]; total: number } {
  const taken = new Map<string, Map<number, Set<number> | null>>();
  const chosen: ScoredPassage[] = [];
  let total = 0;
  ranking.forEach((entry, rank) => {
    const records = taken.get(entry.document_id) ?? new Map<number, Set<number> | null>();
    taken.set(entry.document_id, records);
    if (!records.has(entry.record)) records.set(entry.record, total++ < limit ? new Set() : null);
    const passages = records.get(entry.record);
    if (!passages || passages.has(entry.passage) || (rank >= limit && passages.size >= PASSAGES_A_RECORD))
      return;
    passages.add(entry.passage);
    chosen.push(entry);
  });
  return { chosen, total };
}

function describeUnread({ unread, passages }: ScopeRow, gone: number): string[] {
  const notes = (unread ?? []).map(({ name, status, unread_pages }) => {
    if (status === 'processing') return `"${name}" was still being read, and was not searched.`;
    if (status === 'failed') return `"${name}" could not be read, and was not searched.`;
    const more = unread_pages.length > MOST_NAMED ? ` and ${unread_pages.length - MOST_NAMED} more` : '';
    return `"${name}" has no text layer on page ${unread_pages.slice(0, MOST_NAMED).join(', ')}${more}, which was not searched.`;
  });
  if (gone > 0) notes.unshift(`The library does not hold ${gone} of the documents that were named.`);
  if (notes.length === 0 && passages === 0) return ['The library is empty.'];
  const more = notes.length - MOST_NAMED;
  return more > 0 ? [...notes.slice(0, MOST_NAMED), `The same goes for ${more} more documents.`] : notes;
}
