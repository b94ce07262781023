/** Line breaks, terminal escapes and direction overrides could make text pose as something else; XML and Postgres refuse the rest. */
const UNSAFE = String.raw`\p{Cc}\p{Cs}\u202a-\u202e\u2066-\u2069\ufffe\uffff`;
/** A lone space, which is nearly every one, is left where it is. */
const SPACING = new RegExp(String.raw`[\s${UNSAFE}]{2,}|[^\S ]|[${UNSAFE}]`, 'gu');

/** For a piece of a line, whose first or last space parts it from its neighbour. */
export const singleSpaced = (text: string): string =>
  /[^ -~]| {2}/.test(text) ? text.replace(SPACING, ' ') : text;

/** Text that any one-line format can hold. */
export const oneLine = (text: string): string => singleSpaced(text).trim();

/** Leaves a name such as "eGFR" as it is. */
export const capitalise = (text: string): string =>
  text.replace(/^\p{Ll}(?!\p{Lu})/u, (letter) => letter.toUpperCase());
