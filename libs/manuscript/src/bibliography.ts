import { parse } from './latex/parse.js';
import { printedAll } from './latex/plain.js';
import { parseBibtex, type BibtexEntry } from './libraries.js';
import type { TextFile } from './text-file.js';

/** What tells one paper from another. */
export interface Work {
  title: string;
  year?: string;
  doi?: string;
  pmid?: string;
}

export interface Bibliography {
  file: TextFile;
  entries: (Work & { key: string })[];
  fault?: string;
}

/** A title as short as "Editorial" names no one paper. */
const SHORTEST_TITLE = 20;

export function readBibliography(file: TextFile): Bibliography {
  try {
    // An address in a comment would be taken for the start of an entry.
    return { file, entries: parseBibtex(file.text.replace(/^\ufeff?[ \t]*%.*$/gm, '')).map(entryOf) };
  } catch (error) {
    const line = /at line (\d+)/.exec(String(error))?.[1];
    return { file, entries: [], fault: `${line ? `line ${line}: ` : ''}the BibTeX is malformed` };
  }
}

function entryOf({ label, properties }: BibtexEntry): Work & { key: string } {
  const field = (name: string) => String(properties[name] ?? '').replaceAll('\\_', '_');
  const isPubmed = /^(?:pubmed|pmid)$/i.test(field('eprinttype'));
  return {
    key: label,
    title: printedAll(parse(String(properties.title ?? '').replace(/(?<!\\)%/g, '\\%')).nodes),
    year: /\d{4}/.exec(field('year') || field('date'))?.[0],
    doi: /\b10\.\d{4,9}\/\S+/.exec(
      field('doi') || (field('url').includes('doi.org/') ? field('url') : ''),
    )?.[0],
    pmid: field(isPubmed ? 'eprint' : 'pmid') || /pubmed[\w.]{0,20}\/(\d+)/.exec(field('url'))?.[1],
  };
}

/** An identifier that both have decides. Otherwise the title does, allowing a year between online and print. */
export function isSameWork(one: Work, other: Work): boolean {
  if (one.pmid && one.pmid === other.pmid) return true;
  if (one.doi && other.doi) return one.doi.toLowerCase() === other.doi.toLowerCase();
  if (one.pmid && other.pmid) return false;
  const title = lettersOf(one);
  const yearsApart = one.year && other.year ? Math.abs(Number(one.year) - Number(other.year)) : 0;
  return title.length >= SHORTEST_TITLE && yearsApart <= 1 && title === lettersOf(other);
}

/** Each paper is compared with every entry. */
const letters = new WeakMap<Work, string>();

function lettersOf(work: Work): string {
  const known =
    letters.get(work) ??
    work.title
      .normalize('NFKD')
      .toLowerCase()
      .replace(/[^\p{L}\p{N}]/gu, '');
  letters.set(work, known);
  return known;
}

/** BibTeX takes two keys that differ only in case for one. `taken` is in lower case, and gains the new key. */
export function freshKey(wanted: string, taken: Set<string>): string {
  const stem = wanted.toLowerCase().replace(/[^a-z\d]/g, '') || 'paper';
  let key = stem;
  for (let use = 2; taken.has(key); use++) key = `${stem}-${use}`;
  taken.add(key);
  return key;
}
