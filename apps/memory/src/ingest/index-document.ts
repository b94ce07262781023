import type { SourceDraft, Span } from '@warrant/contracts';
import { passagesOf, snapshot, terms } from '@warrant/evidence';
import { pack, type Packed } from '@warrant/store';
import { encodePostings, type Posting } from '../search/postings.js';

/** Larger segments mean fewer rows to write and to read, and more memory while indexing. */
const SEGMENT_PASSAGES = 6_000;

// Each slice is one short transaction, so that a large upload holds no other request up.
const SLICE_ROWS = 500;
const SLICE_RECORDS = 100;
const SLICE_BYTES = 256 * 1024;

export type Slice =
  | { kind: 'records'; first: number; snapshots: Packed[] }
  | { kind: 'passages'; first: number; records: number[]; spans: Span[] }
  | { kind: 'postings'; segment: number; terms: string[]; sizes: number[]; entries: Uint8Array };

export interface IndexTotals {
  passages: number;
  terms: number;
}

/** Splits, packs and inverts a document's records. The same records always give the same slices. */
export function indexDocument(
  records: SourceDraft[],
  emit: (slice: Slice, done: number) => void,
): IndexTotals {
  const totals = { passages: 0, terms: 0 };
  let snapshots: Packed[] = [];
  let segment = new Segment(0);

  records.forEach((draft, record) => {
    const [source, done] = [snapshot(draft), (record + 1) / records.length];
    snapshots.push(ownMemory(pack(JSON.stringify(source))));
    const bytes = snapshots.reduce((sum, { deflated }) => sum + deflated.length, 0);
    if (snapshots.length === SLICE_RECORDS || bytes >= SLICE_BYTES || done === 1) {
      emit({ kind: 'records', first: record + 1 - snapshots.length, snapshots }, done);
      snapshots = [];
    }
    for (const { span, text } of passagesOf(source)) {
      totals.terms += segment.add(record, span, terms(text));
      if (++totals.passages % SEGMENT_PASSAGES > 0) continue;
      for (const slice of segment.slices()) emit(slice, done);
      segment = new Segment(totals.passages);
    }
  });
  for (const slice of segment.slices()) emit(slice, 1);
  return totals;
}

/** A view takes its whole backing buffer along when it is sent to another thread. */
const ownMemory = (blob: Packed): Packed => ({ ...blob, deflated: new Uint8Array(blob.deflated) });

class Segment {
  private readonly records: number[] = [];
  private readonly spans: Span[] = [];
  private readonly postings = new Map<string, Posting[]>();

  constructor(private readonly first: number) {}

  add(record: number, span: Span, words: string[]): number {
    const passage = this.first + this.spans.length;
    this.records.push(record);
    this.spans.push(span);
    for (const term of words) {
      const list = this.postings.get(term) ?? [];
      const last = list.at(-1);
      if (last?.passage === passage) last.count += 1;
      else if (list.push({ passage, record, length: words.length, count: 1 }) === 1)
        this.postings.set(term, list);
    }
    return words.length;
  }

  *slices(): Generator<Slice> {
    for (let from = 0; from < this.spans.length; from += SLICE_ROWS) {
      const [records, spans] = [
        this.records.slice(from, from + SLICE_ROWS),
        this.spans.slice(from, from + SLICE_ROWS),
      ];
      yield { kind: 'passages', first: this.first + from, records, spans };
    }
    let terms: string[] = [];
    let lists: Buffer[] = [];
    let bytes = 0;
    for (const [index, term] of [...this.postings.keys()].sort().entries()) {
      const list = encodePostings(this.postings.get(term) ?? []);
      terms.push(term);
      lists.push(list);
      bytes += list.length;
      if (terms.length < SLICE_ROWS && bytes < SLICE_BYTES && index + 1 < this.postings.size) continue;
      const [sizes, entries] = [lists.map(({ length }) => length), new Uint8Array(Buffer.concat(lists))];
      yield { kind: 'postings', segment: this.first / SEGMENT_PASSAGES, terms, sizes, entries };
      [terms, lists, bytes] = [[], [], 0];
    }
  }
}
