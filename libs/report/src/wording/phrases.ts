export const joinPresent = (separator: string, parts: (string | false | undefined)[]): string =>
  parts.filter(Boolean).join(separator);

export const count = (value: number): string => value.toLocaleString('en-US');

export const capitalise = (text: string): string => text.charAt(0).toUpperCase() + text.slice(1);

/** An ISO 8601 time in UTC, to the minute. */
export const timeText = (iso: string): string => iso.replace(/T(\d\d:\d\d)[\d:.]*Z$/, ' $1 UTC');
