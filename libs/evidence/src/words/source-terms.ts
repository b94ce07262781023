import type { SourceSnapshot } from '@warrant/contracts';
import { perSnapshot } from '../per-snapshot.js';
import { isCitable, sentencesOf, type Sentence } from '../reading/sentences.js';
import { terms } from './terms.js';

/** For each term of a source, the citable sentences that hold it. */
export const sentencesByTerm = perSnapshot((snapshot) => {
  const index = new Map<string, Sentence[]>();
  for (const sentence of sentencesOf(snapshot).filter(isCitable)) {
    for (const term of terms(sentence.text)) {
      const holders = index.get(term);
      if (!holders) index.set(term, [sentence]);
      else if (holders.at(-1) !== sentence) holders.push(sentence);
    }
  }
  return index;
});

/** The sentences that share a term with the text, best first. A term counts for more the rarer it is. */
export function closestSentences(snapshot: SourceSnapshot, text: string): Sentence[] {
  const scores = new Map<Sentence, number>();
  for (const term of new Set(terms(text))) {
    const holders = sentencesByTerm(snapshot).get(term) ?? [];
    const weight = rarity(holders.length, sentencesOf(snapshot).length);
    for (const sentence of holders) scores.set(sentence, (scores.get(sentence) ?? 0) + weight);
  }
  return [...scores].sort(([, first], [, second]) => second - first).map(([sentence]) => sentence);
}

export function rarity(holders: number, total: number): number {
  return Math.log(1 + total / (holders + 1));
}
