import type { Citation, SessionSource } from '@warrant/contracts';
import { placesWithin } from './places.js';
import { isCitable, sentencesOf, shownText, withContext, type Sentence } from './sentences.js';
import { trimmed } from './split-sentences.js';

export interface Evidence {
  source: SessionSource;
  sentence: Sentence;
}

export function sentenceId(source_id: string, number: number): string {
  return `${source_id}.${number}`;
}

export function evidenceId({ source, sentence }: Evidence): string {
  return sentenceId(source.source_id, sentence.number);
}

/** Footnotes and references have numbers too, but resolve to nothing. */
export function resolveEvidence(id: string, sources: SessionSource[]): Evidence | undefined {
  const [, sourceId, number] = /^(.+)\.([1-9]\d*)$/.exec(id) ?? [];
  const source = sources.find(({ source_id }) => source_id === sourceId);
  const sentence = source && sentencesOf(source.snapshot)[Number(number) - 1];
  return sentence && isCitable(sentence) ? { source, sentence } : undefined;
}

/** Each piece of evidence after its context, and none twice. */
export function inContext(evidence: Evidence[]): Evidence[] {
  const all = evidence.flatMap(({ source, sentence }) =>
    withContext(source.snapshot, sentence).map((needed) => ({ source, sentence: needed })),
  );
  return [...new Map(all.map((item) => [evidenceId(item), item])).values()];
}

/** The quotes behind a claim, one for each sentence and page. An id that resolves to nothing gives none. */
export function cite(evidence: string[], sources: SessionSource[]): Citation[] {
  return inContext(evidence.flatMap((id) => resolveEvidence(id, sources) ?? [])).flatMap(citeByPage);
}

function citeByPage({ source: { source_id, snapshot }, sentence }: Evidence): Citation[] {
  const { page_breaks = [] } = placesWithin(
    snapshot.blocks[sentence.block] ?? {},
    sentence.start,
    sentence.end,
  );
  const pages = [{ offset: sentence.start, place: sentence.place }, ...page_breaks];
  return pages.flatMap(({ offset, place }, index) => {
    const [start, end] = trimmed(snapshot.text, [offset, pages[index + 1]?.offset ?? sentence.end]);
    return start < end
      ? { source_id, quote: shownText(snapshot).slice(start, end), start, end, ...place }
      : [];
  });
}
