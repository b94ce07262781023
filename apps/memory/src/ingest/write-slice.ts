import { insertBlobs, type Sql } from '@warrant/store';
import type { Slice } from './index-document.js';

/** Writing a slice twice changes nothing, so a reading that was cut off simply starts again. */
export function writeSlice(sql: Sql, document_id: string, slice: Slice): Promise<unknown> {
  switch (slice.kind) {
    case 'records':
      return Promise.all([
        insertBlobs(sql, slice.snapshots, document_id),
        sql(
          `insert into records (document_id, number, snapshot)
           select $1, $2 + position - 1, snapshot from unnest($3::text[]) with ordinality as record (snapshot, position)
           on conflict do nothing`,
          [document_id, slice.first, slice.snapshots.map(({ hash }) => hash)],
        ),
      ]);
    case 'passages':
      return sql(
        `insert into passages (document_id, number, record, span_start, span_end)
         select $1, $2 + position - 1, record, span_start, span_end
         from unnest($3::int[], $4::int[], $5::int[]) with ordinality as passage (record, span_start, span_end, position)
         on conflict do nothing`,
        [
          document_id,
          slice.first,
          slice.records,
          slice.spans.map(([start]) => start),
          slice.spans.map(([, end]) => end),
        ],
      );
    case 'postings':
      return sql(
        `insert into postings (document_id, segment, term, entries)
         select $1, $2, term, substring($5::bytea from (sum(size) over (order by position))::int - size + 1 for size)
         from unnest($3::text[], $4::int[]) with ordinality as posting (term, size, position)
         on conflict do nothing`,
        [document_id, slice.segment, slice.terms, slice.sizes, Buffer.from(slice.entries.buffer)],
      );
  }
}
