import { findPersonalData } from './personal-data.js';

/** A report repeats its question and queries, and is made to be sent on. */
export const withoutPersonalData = (text: string): string =>
  findPersonalData(text)
    .sort((one, other) => other.start - one.start)
    .reduce(
      (masked, { start, end }) => `${masked.slice(0, start)}(personal data removed)${masked.slice(end)}`,
      text,
    );
