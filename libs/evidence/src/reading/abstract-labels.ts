import { capitalise, type Span } from '@warrant/contracts';
import { anyOf, wordList } from '../pattern.js';

const LABEL_WORDS = `
  abstract aims? availability background conclusions? context criteria design discussion exposures? extraction
  findings funding implications importance interpretation interventions? introduction limitations measurements?
  measures? methodology methods? motivation objectives? outcomes? participants? patients? purpose rationale
  registration relevance results? selection settings? significance sources strategy subjects summary synthesis
  unlabelled acquisition hypothes[ie]s population procedures? recommendations`;
const LABEL = anyOf(LABEL_WORDS);
const QUALIFIER = anyOf(`
  and of main study data trial clinical research materials? experimental principal recent review search
  collection analysis implementation statement authors'? general key approach evidence inclusion lay practice
  statistical`);

const TITLE_CASE_LABEL = anyOf(wordList(LABEL_WORDS).map(capitalise).join(' '));
const CAPITALS = String.raw`(?:${LABEL}|${QUALIFIER})(?:\(S\))?`.toUpperCase();
const SENTENCE_START = String.raw`(?<=^|[.!?)\]] {0,3})`;

/** "RESULTS Of the…", "Main results: …" and "ResultsOdds…", where a sentence would start. */
const POSSIBLE_LABEL = new RegExp(
  `${SENTENCE_START}(?:` +
    String.raw`${CAPITALS}(?:[ ,&/]{1,3}${CAPITALS}){0,6}(?::| -(?= )|(?= +(?:[A-Z\d("“]|[a-z]+[A-Z\d])))|` +
    String.raw`[A-Z][A-Za-z ,&/']{2,45}:|${TITLE_CASE_LABEL}(?=[A-Z][a-z]))`,
  'g',
);
/** "Conclusions and Relevance Among…". Nothing marks it but the capital or digit that follows. */
const UNMARKED_LABEL = new RegExp(
  String.raw`${SENTENCE_START}(?:Main |Study |Trial )?${TITLE_CASE_LABEL}` +
    String.raw`(?:(?:,? and |,? |/)(?:${LABEL}|${TITLE_CASE_LABEL})){0,4}(?= +(?:[A-Z]|(?<!(?:ents?|ants?|ects) +)\d))`,
  'g',
);
const ONLY_LABEL_WORDS = new RegExp(`^(?:(?:${LABEL}|${QUALIFIER})(?:\\(s\\))?(?:[ ,&/:-]+|$))+$`, 'i');
const NAMES_A_PART = new RegExp(`\\b(?:${LABEL}|analysis)\\b`, 'i');
const ABSTRACT_PART =
  /\b(?:background|objectives?|purpose|aims?|methods?|result[s(]|findings|conclusions?|unlabelled)/i;

/**
 * The headings of a structured abstract that runs on as one paragraph.
 * A lone "Sources:" or "Patients:" is left as text, since it would head everything that follows.
 */
export function findAbstractLabels(paragraph: string): Span[] {
  const found = (shape: RegExp) =>
    [...paragraph.matchAll(shape)].filter(
      ({ 0: label, index }) =>
        ONLY_LABEL_WORDS.test(label) && NAMES_A_PART.test(label) && index + label.length < paragraph.length,
    );
  const countParts = (labels: RegExpExecArray[]) =>
    labels.filter(([label]) => ABSTRACT_PART.test(label)).length;
  const [marked, unmarked] = [found(POSSIBLE_LABEL), found(UNMARKED_LABEL)];
  // One alone may be the start of a sentence, as in "Background EEG was normal."
  const labels = countParts(unmarked) > 1 ? [...marked, ...unmarked] : marked;
  if (countParts(labels) === 0) return [];
  return labels
    .map(({ 0: label, index }): Span => [index, index + label.length])
    .sort(([start, end], [otherStart, otherEnd]) => start - otherStart || otherEnd - end)
    .filter(([start], position, spans) => start >= (spans[position - 1]?.[1] ?? 0));
}
