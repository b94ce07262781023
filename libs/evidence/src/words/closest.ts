import type { SessionSource } from '@warrant/contracts';
import type { Evidence } from '../reading/citations.js';
import { sentencesOf, withContext, type Sentence } from '../reading/sentences.js';
import { closestSentences, rarity, sentencesByTerm } from './source-terms.js';
import { terms } from './terms.js';

const MOST_SOURCES = 12;
const CANDIDATES_A_SOURCE = 12;

const sum = (values: number[]) => values.reduce((total, value) => total + value, 0);

const termsRead = new WeakMap<Sentence, Set<string>>();

function termsAround({ source, sentence }: Evidence): Set<string> {
  let held = termsRead.get(sentence);
  if (!held) {
    const around = withContext(source.snapshot, sentence).map(({ text }) => text);
    held = new Set(terms([...sentence.section.slice(-1), ...around].join(' ')));
    termsRead.set(sentence, held);
  }
  return held;
}

/**
 * The sentences of any source that hold most of a text, read with their heading and context, best first.
 * `shared` runs to 1. A rarer word counts for more, and one that no source holds counts the most.
 */
export function closestPassages(text: string, sources: SessionSource[]): (Evidence & { shared: number })[] {
  const indexed = sources.map((source) => ({ source, index: sentencesByTerm(source.snapshot) }));
  const sentences = sum(sources.map(({ snapshot }) => sentencesOf(snapshot).length));
  const wanted = [...new Set(terms(text))].map((term) => {
    const holders = sum(indexed.map(({ index }) => index.get(term)?.length ?? 0));
    return { term, weight: rarity(holders, sentences) };
  });
  const weightOf = (isHeld: (term: string) => boolean) =>
    sum(wanted.map(({ term, weight }) => (isHeld(term) ? weight : 0)));
  const whole = weightOf(() => true);

  const likeliest = indexed
    .map(({ source, index }) => ({ source, weight: weightOf((term) => index.has(term)) }))
    .sort((one, other) => other.weight - one.weight)
    .slice(0, MOST_SOURCES);
  return likeliest
    .flatMap(({ source }) =>
      closestSentences(source.snapshot, text)
        .filter(({ role }) => role !== 'heading')
        .slice(0, CANDIDATES_A_SOURCE)
        .map((sentence) => {
          const held = termsAround({ source, sentence });
          return { source, sentence, shared: weightOf((term) => held.has(term)) / whole };
        }),
    )
    .sort((one, other) => other.shared - one.shared);
}
