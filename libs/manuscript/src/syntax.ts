import type { TextFile } from './text-file.js';

/** A heading or a paragraph, as a reader would see it. */
export interface Passage {
  text: string;
  /** A heading's depth, from 1. */
  level?: number;
  /** Only for running prose that ends a sentence: where another may follow. */
  opening?: { offset: number; line: number; wrapped: boolean };
}

/** How an author cites. */
export interface CitationStyle {
  /** A LaTeX command, or `@` for Pandoc's `[@key]`. */
  command: string;
  /** What parts it from the word before. */
  gap: '' | ' ' | '~';
  afterStop: boolean;
}

export interface Citation {
  keys: string[];
  /** Absent where the citation shows nothing of how the author closes a sentence with one. */
  style?: CitationStyle;
}

export interface Reading {
  passages: Passage[];
  citations: Citation[];
  /** Why it would not build, each naming a line. */
  faults: string[];
  /** Where matter can be added at the end: before the reference list, if there is one. */
  end: number;
}

export interface Syntax {
  extension: string;
  defaultStyle: CitationStyle;
  read(text: string): Reading;
  /** Makes plain text safe to stand in that file. */
  escape(text: string, file: TextFile): string;
  heading(escaped: string, top: boolean): string;
}

export const SENTENCE_END = /[.!?。]["'”’)\]]{0,3}$/;

const ABBREVIATION = /\b(?:e\.g|i\.e|viz|cf)\.$/;
const FEWEST_WORDS = 4;

export const endsAsProse = (text: string): boolean =>
  SENTENCE_END.test(text.slice(-4)) &&
  !ABBREVIATION.test(text.slice(-5)) &&
  (text.endsWith('。') || text.split(' ', FEWEST_WORDS).length === FEWEST_WORDS);

export function styleAfter(before: string, command: string): CitationStyle {
  const gap = before.endsWith('~') ? '~' : /\s$/.test(before) ? ' ' : '';
  const words = before.replace(/[\s~]+$/, '');
  return { command, gap, afterStop: SENTENCE_END.test(words) && !/\b(?:al|e\.g|cf)\.$/.test(words) };
}
