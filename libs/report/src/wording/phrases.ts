export const joinPresent = (separator: string, parts: (string | false | undefined)[]): string =>
  parts.filter(Boolean).join(separator);

export const count = (value: number): string => value.toLocaleString('en-US');

/** An ISO 8601 time in UTC, to the minute. */
export const timeText = (iso: string): string => iso.replace(/T(\d\d:\d\d)[\d:.]*Z$/, ' $1 UTC');

export const asSentences = (parts: string[]): string =>
  parts
    .filter((part) => part !== '')
    .map((part) => (/[.?!]$/.test(part) ? part : `${part}.`))
    .join(' ');
