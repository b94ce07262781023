import type { Span } from '@warrant/contracts';
import { anyOf, wordList } from '../pattern.js';

const LABEL_WORDS = `
  abstract aims? availability background conclusions? context criteria design discussion exposures? extraction
  findings funding implications importance interpretation interventions? introduction limitations measurements?
  measures? methodology methods? motivation objectives? outcomes? participants patients purpose rationale
  registration relevance results selection settings? significance sources strategy subjects summary synthesis
  unlabelled`;
const LABEL = anyOf(LABEL_WORDS);
const QUALIFIER = anyOf(`
  and of main study data trial clinical research materials? experimental principal recent review search
  collection analysis implementation statement authors'? general key`);

const capitalised = (word: string) => word.charAt(0).toUpperCase() + word.slice(1);
const TITLE_CASE_LABEL = anyOf(wordList(LABEL_WORDS).map(capitalised).join(' '));
const CAPITALS = `(?:${LABEL}|${QUALIFIER})`.toUpperCase();

/** "RESULTS Of the…", "Main results: …" and "ResultsOdds…", where a sentence would start. */
const POSSIBLE_LABEL = new RegExp(
  String.raw`(?<=^|[.!?)\]] {0,3})(?:` +
    String.raw`${CAPITALS}(?:[ ,&/]{1,3}${CAPITALS}){0,6}(?::|(?= +(?:[A-Z\d("“]|[a-z]+[A-Z\d])))|` +
    String.raw`[A-Z][A-Za-z ,&/']{2,45}:|${TITLE_CASE_LABEL}(?=[A-Z][a-z]))`,
  'g',
);
const ONLY_LABEL_WORDS = new RegExp(`^(?:(?:${LABEL}|${QUALIFIER})(?:[ ,&/:]+|$))+$`, 'i');
const NAMES_A_PART = new RegExp(`\\b(?:${LABEL}|analysis)\\b`, 'i');
const ABSTRACT_PART = /\b(?:background|objectives?|purpose|aims?|methods?|results|findings|conclusions?)/i;

/**
 * The headings of a structured abstract that runs on as one paragraph.
 * A lone "Sources:" or "Patients:" is left as text, since it would head everything that follows.
 */
export function findAbstractLabels(paragraph: string): Span[] {
  const labels = [...paragraph.matchAll(POSSIBLE_LABEL)].filter(
    ({ 0: label, index }) =>
      ONLY_LABEL_WORDS.test(label) && NAMES_A_PART.test(label) && index + label.length < paragraph.length,
  );
  if (!labels.some(([label]) => ABSTRACT_PART.test(label))) return [];
  return labels.map(({ 0: label, index }) => [index, index + label.length]);
}
