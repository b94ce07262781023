import { countPostings, visitPostings } from './postings.js';

const K1 = 1.2;
const B = 0.75;

export interface PostingRow {
  term: string;
  document_id: string;
  entries: Buffer;
}

export interface ScoredPassage {
  document_id: string;
  passage: number;
  record: number;
  score: number;
}

/** The statistics are those of the documents searched, so no other document can move a ranking. */
export function scoreBm25(rows: PostingRow[], corpus: { passages: number; terms: number }) {
  const frequencies = new Map<string, number>();
  for (const { term, entries } of rows)
    frequencies.set(term, (frequencies.get(term) ?? 0) + countPostings(entries));

  const meanLength = corpus.terms / corpus.passages;
  const scored: ScoredPassage[] = [];
  const byDocument = new Map<string, Map<number, ScoredPassage>>();
  for (const { term, document_id, entries } of rows) {
    const frequency = frequencies.get(term) ?? 0;
    const weight = Math.log(1 + (corpus.passages - frequency + 0.5) / (frequency + 0.5));
    const passages = byDocument.get(document_id) ?? new Map<number, ScoredPassage>();
    byDocument.set(document_id, passages);
    visitPostings(entries, (passage, record, length, count) => {
      const score = (weight * count * (K1 + 1)) / (count + K1 * (1 - B + (B * length) / meanLength));
      const known = passages.get(passage);
      if (known) return void (known.score += score);
      const entry = { document_id, passage, record, score };
      passages.set(passage, entry);
      scored.push(entry);
    });
  }
  return scored.sort(bestFirst);
}

export const bestFirst = (one: ScoredPassage, other: ScoredPassage): number =>
  other.score - one.score || one.passage - other.passage || one.document_id.localeCompare(other.document_id);
