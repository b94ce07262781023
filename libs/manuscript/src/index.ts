export { isSameWork, type Work } from './bibliography.js';
export type { Outcome } from './build-check.js';
export type { Place } from './chapter.js';
export { escapeLatex } from './latex/escape.js';
export { latex } from './latex/latex.js';
export { citedAs, openManuscript, type Manuscript } from './manuscript.js';
export { markdown } from './markdown/markdown.js';
export { revise, type Paper, type Revision, type Standing } from './revise.js';
