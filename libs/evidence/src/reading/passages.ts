import type { Place, SourceSnapshot, Span } from '@warrant/contracts';
import { isSamePage } from './places.js';
import { isCitable, sentencesOf, shownText, withContext, type Sentence } from './sentences.js';
import { BLOCK_SEPARATOR } from './snapshot.js';

export interface Passage {
  span: Span;
  /** What to index: the span's text, after the title, headings and table header that it stands under. */
  text: string;
  place?: Place;
}

const PASSAGE_LENGTH = 1_200;
const LONGEST_ABSTRACT = 12_000;
const LONGEST_LEAD = 400;

/** The units that search ranks: whole sentences of one section and one page. */
export function passagesOf(snapshot: SourceSnapshot): Passage[] {
  const keepWhole = isAbstract(snapshot);
  const runs: { first: Sentence; last: Sentence }[] = [];
  for (const sentence of sentencesOf(snapshot).filter(isCitable)) {
    const run = runs.at(-1);
    const joins =
      run?.last.number === sentence.number - 1 &&
      isSamePage(run.first.place, sentence.place) &&
      (keepWhole || fitsAfter(run.first, run.last, sentence));
    if (joins) run.last = sentence;
    else runs.push({ first: sentence, last: sentence });
  }

  return runs.map(({ first, last }) => {
    const context = first.role === 'paragraph' ? [] : withContext(snapshot, first).slice(0, -1);
    const lead = new Set([snapshot.title, ...first.section, ...context.map(({ text }) => text)]);
    const body = shownText(snapshot).slice(first.start, last.end);
    return {
      span: [first.start, last.end],
      text: [...Array.from(lead, (line) => line.slice(0, LONGEST_LEAD).toWellFormed()), body].join('\n'),
      ...(first.place && { place: first.place }),
    };
  });
}

function isAbstract({ text, facts }: SourceSnapshot): boolean {
  return text.length <= LONGEST_ABSTRACT && (facts.abstract_only ?? !text.includes(BLOCK_SEPARATOR));
}

function fitsAfter(first: Sentence, last: Sentence, next: Sentence): boolean {
  if (next.role === 'heading' && last.role !== 'heading') return false;
  const isStillOpening = last.role === 'heading' && last.end - first.start < PASSAGE_LENGTH;
  return isStillOpening || next.end - first.start <= PASSAGE_LENGTH;
}
