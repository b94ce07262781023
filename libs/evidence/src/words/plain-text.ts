/** Lower case, with accents, ligatures and invisible characters folded away. */
export function fold(text: string): string {
  if (!/[^ -~\n]/.test(text)) return text.toLowerCase();
  return text
    .normalize('NFKD')
    .replace(/[\u0300-\u036f]|\p{Cf}/gu, '')
    .normalize('NFC')
    .toLowerCase();
}

/** Without the characters that take no room, and could hide a word or a number from a check. */
export const visible = (text: string): string => text.replace(/\p{Cf}/gu, '');

/** Folded words with one space around each, so that `includes` finds a phrase whatever its punctuation. */
export function spacedWords(text: string): string {
  return ` ${fold(text)} `.replace(/[^\p{L}\p{N}]+/gu, ' ');
}
