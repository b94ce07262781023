import type { SessionSource } from '@warrant/contracts';
import { sentencesOf, terms } from '@warrant/evidence';
import { list, quote, quotesOn } from '../../cells.js';
import type { Compile } from '../../material.js';

const MOST_QUOTES = 6;

/** A memo or a log has no result or conclusion to pick out, so its sentence is the one nearest the query. */
function nearestIn(source: SessionSource, query: string) {
  const asked = new Set(terms(query));
  const [nearest] = sentencesOf(source.snapshot)
    .filter(({ role }) => role === 'paragraph' || role === 'list_item')
    .map((sentence) => ({
      sentence,
      shared: new Set(terms(sentence.text).filter((term) => asked.has(term))).size,
    }))
    .sort((one, other) => other.shared - one.shared);
  return nearest?.shared ? quote(source, [nearest.sentence]) : undefined;
}

export const relatedReading: Compile = (material) => {
  const quotes = material.calls.flatMap(({ tool, input, sources }) => {
    const query = String(input.query);
    if (tool === 'pubmed_search') return quotesOn(query, sources, { kind: 'cards' }).slice(0, MOST_QUOTES);
    return tool === 'rag_search'
      ? sources.slice(0, MOST_QUOTES).map((source) => nearestIn(source, query))
      : [];
  });
  return {
    blocks: list(quotes, material),
    note: 'These were chosen by keyword. Nothing shows that they explain the figures.',
  };
};
