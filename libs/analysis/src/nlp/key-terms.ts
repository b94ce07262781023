import { subjectWords, terms } from '@warrant/evidence';

const MOST_TERMS = 15;
const WORD = /[\p{L}\p{N}]+(?:-[\p{L}\p{N}]+)*/gu;

/** Leaves out numbers, and the short words of units and references such as "mg" and "al". */
const isName = (word: string) => /^\p{L}/u.test(word) && word.length > 2 && word.length < 60;

/** The words that name a text's subject, most frequent first. The forms of one word count together. */
export function keyTerms(text: string): { term: string; count: number }[] {
  const subjects = new Set(subjectWords(text).map((word) => word.toLowerCase()));
  const byStem = new Map<string, { term: string; count: number }>();
  for (const word of text.match(WORD) ?? []) {
    if (!isName(word) || !subjects.has(word.toLowerCase())) continue;
    const stem = terms(word).join();
    if (!stem) continue;
    const { term = word, count = 0 } = byStem.get(stem) ?? {};
    byStem.set(stem, { term, count: count + 1 });
  }
  return [...byStem.values()].sort((left, right) => right.count - left.count).slice(0, MOST_TERMS);
}
