const MONTHS = 'january february march april may june july august september october november december'.split(
  ' ',
);

/** From 1, for an English month's name or its first three or more letters. 0 for any other word. */
export function monthNumber(word: string): number {
  return word.length < 3 ? 0 : MONTHS.findIndex((month) => month.startsWith(word.toLowerCase())) + 1;
}
