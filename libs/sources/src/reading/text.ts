/** One line of well-formed text, with single spaces and no control characters. */
export const tidy = (text: string) =>
  text
    .replace(/[\s\p{Cc}]{2,}|[^\S ]|\p{Cc}/gu, ' ')
    .trim()
    .toWellFormed();

/** Shortens at the end of a word. */
export function clip(text: string, length: number): string {
  if (text.length <= length) return text;
  const wordEnd = text.lastIndexOf(' ', length);
  return text.slice(0, wordEnd > 0 ? wordEnd : length).toWellFormed();
}

export const asSentence = (text: string) => (/[.!?]["”')\]]?$/.test(text) ? text : `${text}.`);

export type Maybe<Value> = Value | undefined | null | false | '' | 0;

export const present = <Value>(values: Maybe<Value>[]) =>
  values.filter((value): value is Value => Boolean(value));

export const unique = <Value>(values: Value[]) => [...new Set(values)];

/** "a", "a and b", "a, b and c". */
export const listed = (items: string[]) =>
  items.length < 2 ? items.join('') : `${items.slice(0, -1).join(', ')} and ${items.slice(-1).join('')}`;

/** Joins the notes that apply into one `detail`. */
export const notes = (...sentences: Maybe<string>[]) => present(sentences).join(' ') || undefined;

/** " (a; b)" of the parts that apply, or nothing. */
export function bracketed(...parts: Maybe<string>[]): string {
  const inside = present(parts).join('; ');
  return inside && ` (${inside})`;
}
