import { createRequire } from 'node:module';
import { type Citation, readCitations } from '../citation.js';
import { isoDate } from '../dates.js';
import { decodeText } from '../decode.js';
import { doiIn } from '../identify.js';
import { citedName } from '../names.js';
import { type Reader, unreadable } from '../reader.js';
import { superscript } from '../superscript.js';
import { tidy } from '../tidy.js';

/** The part of CSL-JSON that is used. */
interface Item {
  'citation-key'?: string;
  type?: string;
  title?: string;
  abstract?: string;
  author?: { family?: string; given?: string; literal?: string; 'non-dropping-particle'?: string }[];
  issued?: { 'date-parts'?: (number | string)[][] };
  'container-title'?: string;
  volume?: string | number;
  issue?: string | number;
  page?: string | number;
  DOI?: string;
  PMID?: string;
  PMCID?: string;
  URL?: string;
}

// Citation.js ships no types.
const require = createRequire(import.meta.url);
const { plugins } = require('@citation-js/core') as {
  plugins: { input: { chain: (text: string, options: object) => Item[] } };
};
require('@citation-js/plugin-bibtex');

export const read: Reader = ({ bytes }) => {
  const text = decodeText(bytes);
  const entries = parse(text).map(citationOf);
  const isBlank = entries.length === 0 && /^(?:@|$)/.test(asLatex(text).trim());
  return isBlank ? { records: [], warnings: ['The file holds no entry.'] } : readCitations(entries, 'BibTeX');
};

/** Signs that the parser leaves as LaTeX. */
const SIGNS = new Map(
  Object.entries({ ge: '≥', geq: '≥', le: '≤', leq: '≤', pm: '±', times: '×', approx: '≈', sim: '∼' }),
);
/** Stands in for the @ of an e-mail address, which the parser would take for the start of an entry. */
const AT = '\uff20';
/** Stand in for what the parser does not allow in a key. */
const [SPACE, COMMA] = ['\u2423', '\uff0c'];
const ENTRY = String.raw`(?:^|\})[ \t]*@(?!string|preamble|comment)[a-z]+[ \t]*[{(]`;
const KEY = new RegExp(String.raw`(${ENTRY})([^={}\n]{0,300}),`, 'gim');
const NO_KEY = new RegExp(String.raw`(${ENTRY})(?:(\s*),|(?=\s*[\w-]+\s*=\s*[{"]))`, 'gim');

/** Scopus makes a key of an author's name, spaces and all, and numbers some fields. Other exporters give no key. */
const withPlainNames = (text: string): string =>
  text
    .replace(
      KEY,
      (_, entry: string, key: string) => `${entry}${key.replace(/\s/g, SPACE).replaceAll(',', COMMA)},`,
    )
    .replace(NO_KEY, `$1${SPACE}$2,`)
    .replace(/^([ \t]*[a-z]+_[a-z]+)[ \u00a0](?=\d+ ?= ?\{)/gim, '$1_');

/** Publishers export abstracts as plain text, in which "$5" is a price and "~10" an estimate, and neither is LaTeX. */
const asLatex = (text: string): string =>
  text
    .replace(/^[ \t]*%.*$/gm, '')
    .replace(/(?<=\w)@(?=[\w-]+\.\w)/g, AT)
    .replace(/\\([a-z]+)/g, (command, name: string) => SIGNS.get(name) ?? command)
    .replace(/(?<=[\s({]|US)\$(?=\d[\d,.]{0,15}(?: [a-z]|[,.;]\s|[)}]))/g, '\\$&')
    .replace(/(?<=[\s(])~(?=\d)/g, '\\textasciitilde{}');

function parse(text: string): Item[] {
  try {
    // The type is forced because Citation.js would otherwise fetch input that looks like an address.
    return plugins.input.chain(asLatex(withPlainNames(text)), {
      forceType: '@biblatex/text',
      generateGraph: false,
    });
  } catch (error) {
    const line = String(error).includes('(Main') ? /at line ([1-9]\d*)/.exec(String(error))?.[1] : undefined;
    throw unreadable(
      `The BibTeX is malformed${line ? ` at line ${line}` : ': a brace or a $ is not closed'}.`,
      error,
    );
  }
}

/** The parser marks emphasis and superscripts with HTML tags. */
function plain(value: string | number = ''): string {
  const text = String(value)
    .replace(/<sup>([^<]*)<\/sup>/g, (_, raised: string, at: number, whole: string) =>
      superscript(whole.slice(0, at), raised),
    )
    .replace(/<\/?(?:i|b|su[bp]|span)(?: \w+="[^"]*")?>/g, '');
  return tidy(text.replaceAll(AT, '@')).normalize();
}

function citationOf(item: Item): Citation {
  return {
    kind: /^(?:article|paper)/.test(item.type ?? '') ? 'article' : 'document',
    title: plain(item.title),
    abstract: plain(item.abstract),
    url: item.URL,
    identifiers: {
      external_id: item['citation-key']?.replaceAll(SPACE, ' ').replaceAll(COMMA, ',').trim(),
      doi: doiIn(item.DOI ?? ''),
      pmid: item.PMID,
      pmcid: item.PMCID,
    },
    facts: {
      authors: item.author
        ?.map((name) =>
          citedName(
            plain(`${name['non-dropping-particle'] ?? ''} ${name.family ?? name.literal ?? ''}`),
            plain(name.given),
          ),
        )
        .filter((name) => name !== 'others'),
      published: isoDate(item.issued?.['date-parts']?.[0]?.join('-')),
      venue: plain(item['container-title']),
      volume: plain(item.volume),
      issue: plain(item.issue),
      pages: plain(item.page),
    },
  };
}
