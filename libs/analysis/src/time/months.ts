/** English first, so that its abbreviations win. */
const LANGUAGES = ['en', 'de', 'fr', 'es', 'it', 'nl', 'pt'];

const names = new Map<string, string[]>();

export function monthNames(language = 'en'): string[] {
  let known = names.get(language);
  if (!known) {
    const format = new Intl.DateTimeFormat(language, { month: 'long', timeZone: 'UTC' });
    known = Array.from({ length: 12 }, (_, month) => format.format(Date.UTC(2000, month)));
    names.set(language, known);
  }
  return known;
}

/** From 1, for a month's name or its first three or more letters. 0 for any other word. */
export function monthNumber(word: string, languages = ['en']): number {
  const start = word.toLowerCase();
  for (const language of start.length < 3 ? [] : languages) {
    const index = monthNames(language).findIndex((month) => month.toLowerCase().startsWith(start));
    if (index >= 0) return index + 1;
  }
  return 0;
}

/** A table may have been saved in any of several languages. */
export const monthInCell = (word: string): number => monthNumber(word, LANGUAGES);
