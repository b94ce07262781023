import { extname } from 'node:path';
import { Problem } from '@warrant/contracts';
import { latex } from './latex/latex.js';
import { markdown } from './markdown/markdown.js';
import type { Passage, Reading, Syntax } from './syntax.js';
import type { TextFile } from './text-file.js';

export interface Chapter extends Reading {
  file: TextFile;
  syntax: Syntax;
}

/** The end of a paragraph, where a sentence may go. */
export interface Place extends NonNullable<Passage['opening']> {
  path: string;
  /** The headings above it, outermost first. */
  headings: string[];
  text: string;
}

const SYNTAXES = new Map([
  ['.tex', latex],
  ['.md', markdown],
  ['.markdown', markdown],
]);

const NO_CITING =
  /^(?:abstract|acknowledge?ments?|dedication|references|bibliography|funding|declarations?|(?:conflicts? of|competing) interests?)(?: \{.*)?$/i;

export function readChapter(file: TextFile): Chapter {
  const syntax = SYNTAXES.get(extname(file.path.trim()).toLowerCase());
  if (!syntax)
    throw new Problem(
      'invalid_input',
      `${file.path} is neither LaTeX (.tex) nor Markdown (.md), so it cannot be edited.`,
    );
  return { file, syntax, ...syntax.read(file.text) };
}

export function placesIn({ file: { path }, passages }: Chapter): Place[] {
  let above: Passage[] = [];
  return passages.flatMap((passage) => {
    const { level, opening, text } = passage;
    if (level) above = [...above.filter((heading) => (heading.level ?? 0) < level), passage];
    const headings = above.map((heading) => heading.text);
    return opening && !headings.some((heading) => NO_CITING.test(heading))
      ? { ...opening, path, headings, text }
      : [];
  });
}

export const keysIn = ({ citations }: Reading): string[] => citations.flatMap(({ keys }) => keys);
