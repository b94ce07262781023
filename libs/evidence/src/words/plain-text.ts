/** Lower case, with accents, ligatures and invisible characters folded away. */
export function fold(text: string): string {
  if (!/[^ -~\n]/.test(text)) return text.toLowerCase();
  return text
    .normalize('NFKD')
    .replace(/[\u0300-\u036f]|\p{Cf}/gu, '')
    .normalize('NFC')
    .toLowerCase();
}

export function oneLine(text: string): string {
  if (!/[^ -~]| {2}/.test(text)) return text.trim();
  // A lone space, which is nearly every one, is left where it is.
  return text.replace(/[\s\p{Cc}]{2,}|[^\S ]|\p{Cc}/gu, ' ').trim();
}

/** Folded words with one space around each, so that `includes` finds a phrase whatever its punctuation. */
export function spacedWords(text: string): string {
  return ` ${fold(text)} `.replace(/[^\p{L}\p{N}]+/gu, ' ');
}
