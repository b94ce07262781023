import { createRequire } from 'node:module';
import type * as Diff from 'diff';
import type MarkdownIt from 'markdown-it';

// Every service loads the missions, and few ever open a manuscript, so each library is loaded at its first use.
const require = createRequire(import.meta.url);

export const diffLibrary = () => require('diff') as typeof Diff;

export const markdownLibrary = () => require('markdown-it') as typeof MarkdownIt;

export interface BibtexEntry {
  label: string;
  properties: Record<string, string | number | undefined>;
}

/** Citation.js ships no types. */
export function parseBibtex(text: string): BibtexEntry[] {
  const { plugins } = require('@citation-js/core') as {
    plugins: { input: { data: (text: string, type: string) => BibtexEntry[] } };
  };
  require('@citation-js/plugin-bibtex');
  return plugins.input.data(text, '@biblatex/text');
}
