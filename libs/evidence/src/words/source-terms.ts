import { perSnapshot } from '../per-snapshot.js';
import { isCitable, sentencesOf, type Sentence } from '../reading/sentences.js';
import { terms } from './terms.js';

/** For each term of a source, the citable sentences that hold it. */
export const sentencesByTerm = perSnapshot((snapshot) => {
  const index = new Map<string, Sentence[]>();
  for (const sentence of sentencesOf(snapshot).filter(isCitable)) {
    for (const term of new Set(terms(sentence.text))) {
      const holders = index.get(term);
      if (holders) holders.push(sentence);
      else index.set(term, [sentence]);
    }
  }
  return index;
});
