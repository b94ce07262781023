export const joinPresent = (separator: string, parts: (string | false | undefined)[]): string =>
  parts.filter(Boolean).join(separator);

export const count = (value: number): string => value.toLocaleString('en-US');

export const capitalise = (text: string): string => text.charAt(0).toUpperCase() + text.slice(1);

/** An ISO 8601 time in UTC, to the minute. */
export const timeText = (iso: string): string => iso.replace(/T(\d\d:\d\d)[\d:.]*Z$/, ' $1 UTC');

/** Line breaks, terminal escapes and direction overrides could make text pose as something else; XML forbids the rest. */
const SPACING = /[\s\p{Cc}\p{Cs}\u202a-\u202e\u2066-\u2069\ufffe\uffff]+/gu;

export const oneLine = (text: string): string => text.replace(SPACING, ' ');

export const asSentences = (parts: string[]): string =>
  parts
    .filter((part) => part !== '')
    .map((part) => (/[.?!]$/.test(part) ? part : `${part}.`))
    .join(' ');
