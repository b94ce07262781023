import { passagesOf, snapshot, terms } from '@warrant/evidence';
import fc from 'fast-check';
import { indexDocument } from '../ingest/index-document.js';
import { scoreBm25 } from './bm25.js';
import { countPostings, encodePostings, visitPostings } from './postings.js';

const SEEDED = { seed: 3, numRuns: 100 };

it('reads postings back as they were written, wherever in a buffer they lie', () => {
  const posting = fc.record({
    passage: fc.nat(),
    record: fc.nat(),
    length: fc.nat(2 ** 25),
    count: fc.integer({ min: 1, max: 300 }),
  });
  const property = fc.property(fc.array(posting), fc.nat(5), (postings, offset) => {
    const entries = Buffer.concat([Buffer.alloc(offset), encodePostings(postings)]).subarray(offset);
    const read = [];
    visitPostings(entries, (passage, record, length, count) => read.push({ passage, record, length, count }));
    expect(countPostings(entries)).toBe(postings.length);
    expect(read).toEqual(
      postings.map((one) => ({
        ...one,
        length: Math.min(one.length, 2 ** 24 - 1),
        count: Math.min(one.count, 255),
      })),
    );
  });
  fc.assert(property, SEEDED);
});

const draftOf = (words) => ({
  ...{ kind: 'article', title: 'Trial', url: null, identifiers: {}, retracted: null, facts: {} },
  blocks: [{ role: 'paragraph', text: words.join(' ') }],
});

function throughTheIndex(documents, query) {
  const rows = [];
  const corpus = { passages: 0, terms: 0 };
  for (const [index, drafts] of documents.entries()) {
    const totals = indexDocument(drafts, (slice) => {
      let end = 0;
      for (const [position, term] of (slice.terms ?? []).entries()) {
        const entries = Buffer.from(slice.entries.subarray(end, (end += slice.sizes[position])));
        if (query.includes(term)) rows.push({ term, document_id: String(index), entries });
      }
    });
    corpus.passages += totals.passages;
    corpus.terms += totals.terms;
  }
  return scoreBm25(rows, corpus);
}

function byTheFormula(documents, query) {
  const passages = documents.flatMap((drafts, index) =>
    drafts
      .flatMap((draft) => passagesOf(snapshot(draft)))
      .map(({ text }, passage) => ({ key: `${index}:${passage}`, words: terms(text) })),
  );
  const mean = passages.flatMap(({ words }) => words).length / passages.length;
  const holders = query.map((term) => passages.filter(({ words }) => words.includes(term)).length);
  const scoreOf = (words) =>
    query.reduce((sum, term, index) => {
      const count = words.filter((word) => word === term).length;
      const idf = Math.log(1 + (passages.length - holders[index] + 0.5) / (holders[index] + 0.5));
      return sum + (idf * count * 2.2) / (count + 1.2 * (0.25 + (0.75 * words.length) / mean));
    }, 0);
  return new Map(passages.map(({ key, words }) => [key, scoreOf(words)]).filter(([, score]) => score > 0));
}

function expectAgreement(documents, query) {
  const [ranking, expected] = [throughTheIndex(documents, query), byTheFormula(documents, query)];
  const scores = ranking.map(({ score }) => score);
  expect(scores).toHaveLength(expected.size);
  expect(scores).toEqual(scores.toSorted((one, other) => other - one));
  for (const { document_id, passage, score } of ranking)
    expect(score).toBeCloseTo(expected.get(`${document_id}:${passage}`), 10);
}

it('scores as the BM25 formula does', () => {
  const word = fc.constantFrom('rash', 'gout', 'liver', 'heart', 'skin', 'pain');
  const some = (item) => fc.array(item, { minLength: 1, maxLength: 8 });
  fc.assert(fc.property(some(some(some(word).map(draftOf))), fc.uniqueArray(word), expectAgreement), SEEDED);
});

it('scores a document of several segments and slices as one', () => {
  const drafts = Array.from({ length: 6_500 }, (_, index) =>
    draftOf([`w${index}`, index % 7 ? 'gout' : 'rash']),
  );
  expectAgreement([drafts], ['rash', 'w1', 'w999', 'w6499']);
});
