import { createRequire } from 'node:module';
import { type Citation, readCitations } from '../citation.js';
import { isoDate } from '../dates.js';
import { decodeText } from '../decode.js';
import { doiIn } from '../identify.js';
import { citedName } from '../names.js';
import { type Reader, unreadable } from '../reader.js';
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
const { plugins } = require('@citation-js/core') as { plugins: { input: { chain: (text: string, options: object) => Item[] } } };
require('@citation-js/plugin-bibtex');

export const read: Reader = ({ bytes }) => readCitations(parse(decodeText(bytes)).map(citationOf), 'BibTeX');

function parse(text: string): Item[] {
  // Outside an entry everything is a comment, but the parser would take the @ of an address there for an entry.
  const entries = text.replace(/^[ \t]*%.*$/gm, '');
  try {
    // The type is forced because Citation.js would otherwise fetch input that looks like an address.
    return plugins.input.chain(entries, { forceType: '@biblatex/text', generateGraph: false });
  } catch (error) {
    const line = /at line (\d+)/.exec(String(error))?.[1];
    throw unreadable(`The BibTeX is malformed${line ? ` at line ${line}` : ': an entry is cut short or has a stray brace'}.`, error);
  }
}

const plain = (value: string | number = ''): string =>
  tidy(String(value).replace(/<\/?(?:i|b|su[bp]|span)(?: [^<>]*)?>/g, '')).normalize();

function citationOf(item: Item): Citation {
  return {
    kind: /^(?:article|paper)/.test(item.type ?? '') ? 'article' : 'document',
    title: plain(item.title),
    abstract: plain(item.abstract),
    url: item.URL,
    identifiers: { external_id: item['citation-key'], doi: doiIn(item.DOI ?? ''), pmid: item.PMID, pmcid: item.PMCID },
    facts: {
      authors: item.author
        ?.map((name) => citedName(plain(`${name['non-dropping-particle'] ?? ''} ${name.family ?? name.literal ?? ''}`), plain(name.given)))
        .filter((name) => name !== 'others'),
      published: isoDate(item.issued?.['date-parts']?.[0]?.join('-')),
      venue: plain(item['container-title']),
      volume: plain(item.volume),
      issue: plain(item.issue),
      pages: plain(item.page),
    },
  };
}
