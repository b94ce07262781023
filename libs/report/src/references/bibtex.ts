import { capitalise, oneLine, type Report, type ReportSource } from '@warrant/contracts';
import { escapeLatex } from '@warrant/manuscript';
import { asSentences, joinPresent } from '../wording/phrases.js';
import { sourceProfile, sourceWarnings } from '../wording/source.js';
import { entriesOf, entryOf, type Author, type Entry } from './entry.js';

export const renderBibtex = (report: Report): string => entriesOf(report).map(entryText).join('\n');

/** One source, for a bibliography of the reader's own. */
export const bibtexEntry = (source: ReportSource, key: string): string => entryText(entryOf(source, key));

function entryText(entry: Entry): string {
  const { key, kind, title, authors, address, identifiers, facts, provenance } = entry;
  const isArticle = kind === 'article' && Boolean(facts.venue);
  const [year, month] = facts.published?.split('-') ?? [];
  const fields = {
    author: authors.map(authorText).join(' and '),
    // The inner braces keep a style from lowering "eGFR" or "FDA".
    title: `{${latex(title)}}`,
    [isArticle ? 'journal' : 'howpublished']: latex(facts.venue),
    publisher: latex(facts.maker),
    year: latex(year),
    month: latex(month?.replace(/^0/, '')),
    date: month && latex(facts.published),
    volume: latex(facts.volume),
    number: latex(facts.issue),
    pages: latex(facts.pages).replace(/(?<=\w)[-–](?=\w)/g, '--'),
    doi: verbatim(identifiers.doi),
    pmid: verbatim(identifiers.pmid),
    pmcid: verbatim(identifiers.pmcid),
    url: verbatim(address),
    // Styles print `note`, and leave out `annote`.
    note: latex(sourceWarnings(entry).map(capitalise).join('; ')),
    annote: latex(asSentences([capitalise(sourceProfile(entry)), provenance])),
  };
  const lines = Object.entries(fields).flatMap(([name, value]) =>
    value ? [`  ${name} = {${value}},\n`] : [],
  );
  return `@${isArticle ? 'article' : 'misc'}{${key},\n${lines.join('')}}\n`;
}

function authorText(author: Author): string {
  if ('group' in author) return `{${latex(author.group)}}`;
  const family = /\band\b/i.test(author.family) ? `{${latex(author.family)}}` : latex(author.family);
  return joinPresent(', ', [family, author.suffix, author.given]);
}

const latex = (text = ''): string => escapeLatex(oneLine(text));

/** These fields are read without LaTeX's escapes, so what would end one is written as in an address. */
const verbatim = (text = ''): string =>
  oneLine(text)
    .trim()
    .replace(/[\\{} ]/g, encodeURIComponent);
