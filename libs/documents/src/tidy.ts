import { stripVTControlCharacters } from 'node:util';

const INVISIBLE = /[^\P{Cc}\s]|[\u00ad\u200b\ufeff]/gu;

/** One line of storable text: no NUL, control character or lone surrogate, and single spaces. */
export const tidy = (text: string): string =>
  stripVTControlCharacters(text).toWellFormed().replace(INVISIBLE, '').replace(/\s+/g, ' ').trim();
