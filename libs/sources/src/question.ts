import { drugNames, keywords, subjectWords } from '@warrant/evidence';
import { unique } from './reading/text.js';
import { fitQuery } from './search-input.js';

/** Searches made from a question with no model. They stay short, since most providers demand every word. */

const MAX_DRUGS = 3;
const MAX_SUBJECT_WORDS = 8;
const FEW_WORDS = 4;
const MAX_CHARACTERS = 300;

const OF_A_MEDICINE =
  /\b(?:safe(?:ty)?|label\w*|warnings?|adverse|side.effects?|approv\w+|recall\w*|dos(?:e|ing|age))\b/i;

/** No list holds every name, so the one subject of a question that is asked of medicines is taken for one. */
export function drugsIn(question: string): string[] {
  const [known, subject] = [drugNames(question), subjectWords(question)];
  if (known.length > 0) return known.slice(0, MAX_DRUGS);
  return subject.length === 1 && OF_A_MEDICINE.test(question) ? subject : [];
}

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
