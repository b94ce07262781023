import type { SourceSnapshot } from '@warrant/contracts';
import { perSnapshot } from '../per-snapshot.js';
import { isCitable, sentencesOf, type Sentence } from '../reading/sentences.js';
import { termFinder, terms } from './terms.js';

type Index = Map<string, Sentence[]>;

/** An index is ten times the size of its text, so it is not held while a step waits for a model. */
const indexes = new WeakMap<SourceSnapshot, WeakRef<Index>>();

/** For each term of a source, the citable sentences that hold it. */
export function sentencesByTerm(snapshot: SourceSnapshot): Index {
  const kept = indexes.get(snapshot)?.deref();
  if (kept) return kept;
  const index = indexOf(snapshot, terms);
  indexes.set(snapshot, new WeakRef(index));
  return index;
}

/** The same for a few terms alone, which is all that one question needs of its many sources. */
export function indexerFor(wanted: string[]): (snapshot: SourceSnapshot) => Index {
  const find = termFinder(wanted);
  return perSnapshot((snapshot) => indexOf(snapshot, find));
}

function indexOf(snapshot: SourceSnapshot, termsIn: (text: string) => string[]): Index {
  const index: Index = new Map();
  for (const sentence of sentencesOf(snapshot).filter(isCitable)) {
    for (const term of termsIn(sentence.text)) {
      const holders = index.get(term);
      if (!holders) index.set(term, [sentence]);
      else if (holders.at(-1) !== sentence) holders.push(sentence);
    }
  }
  return index;
}

/** The sentences that share a term with the text, best first. A term counts for more the rarer it is. */
export function closestSentences(
  snapshot: SourceSnapshot,
  text: string,
  index = sentencesByTerm(snapshot),
): Sentence[] {
  const scores = new Map<Sentence, number>();
  for (const term of new Set(terms(text))) {
    const holders = index.get(term) ?? [];
    const weight = rarity(holders.length, sentencesOf(snapshot).length);
    for (const sentence of holders) scores.set(sentence, (scores.get(sentence) ?? 0) + weight);
  }
  return [...scores].sort(([, first], [, second]) => second - first).map(([sentence]) => sentence);
}

export function rarity(holders: number, total: number): number {
  return Math.log(1 + total / (holders + 1));
}
