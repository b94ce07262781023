import { drugNames, keywords, subjectWords } from '@warrant/evidence';
import { unique } from './reading/text.js';
import { fitQuery } from './search-input.js';

/** Searches made from a question with no model. They stay short, since most providers demand every word. */

const MAX_DRUGS = 3;
const MAX_SUBJECT_WORDS = 8;
const FEW_WORDS = 4;
const MAX_CHARACTERS = 300;

export const drugsIn = (question: string) => drugNames(question).slice(0, MAX_DRUGS);

/** Only what the question is about. */
export const subjectSearch = (question: string, max_results: number) =>
  searchFor(subjectOf(question), max_results);

/** Also what is asked about it, such as "safety", where that still makes a search of few words. */
export function keywordSearch(question: string, max_results: number) {
  const words = keywords(question);
  const subject = subjectOf(question);
  const isWhole = words.length <= FEW_WORDS || subject.length === 0;
  return searchFor(isWhole ? words.slice(0, FEW_WORDS) : subject, max_results);
}

/** In a long question the drugs are kept, wherever they stand. */
function subjectOf(question: string): string[] {
  const words = subjectWords(question);
  const drugs = drugsIn(question).map((drug) => drug.toLowerCase());
  const kept = unique([...words.filter((word) => drugs.includes(word.toLowerCase())), ...words]).slice(
    0,
    MAX_SUBJECT_WORDS,
  );
  return words.filter((word) => kept.includes(word));
}

const searchFor = (words: string[], max_results: number) =>
  words.length > 0 ? [{ query: fitQuery(words.join(' '), MAX_CHARACTERS), max_results }] : [];
