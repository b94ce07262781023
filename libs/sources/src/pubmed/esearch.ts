import { z } from 'zod';
import { Fault } from '../providers/fault.js';
import { ask, type SourceContext } from '../providers/providers.js';
import { all, first, parseXml, textOf } from '../reading/markup.js';
import { unique } from '../reading/text.js';
import { firstDay, lastDay, type DateRange } from '../search-input.js';

export interface Hits {
  total: number;
  pmids: string[];
  /** Terms that PubMed did not know, and searched without. */
  dropped: string[];
  /** The search that it really ran. */
  translation: string;
}

export const EUTILS = { db: 'pubmed', tool: 'warrant' };

export function findPmids(
  term: string,
  count: number,
  dates: DateRange,
  context: SourceContext,
): Promise<Hits> {
  const query = { ...EUTILS, retmode: 'json', sort: 'relevance', term, retmax: count, ...dateLimits(dates) };
  return ask('pubmed', { path: 'esearch.fcgi', query, read: readHits }, context);
}

export function droppedTerms({ dropped, translation, total }: Hits): string | undefined {
  if (dropped.length === 0) return undefined;
  const unknown = `PubMed did not find ${dropped.map((term) => `"${term.replaceAll('"', '')}"`).join(', ')}`;
  if (total === 0) return `${unknown}.`;
  return `${unknown} and dropped it from the search${translation && `, which ran as: ${translation}`}.`;
}

/** PubMed ignores a range that has only one end. */
function dateLimits({ date_from, date_to }: DateRange) {
  if (!date_from && !date_to) return {};
  return {
    datetype: 'pdat',
    mindate: firstDay(date_from ?? '1700').replaceAll('-', '/'),
    maxdate: lastDay(date_to ?? '3000').replaceAll('-', '/'),
  };
}

/** A query that it cannot read is no sign of an outage, and must not break the circuit for other users. */
export function reportedError(message: string): Fault {
  const isPassing =
    /unavailable|temporar|time.?out|timed out|try again|connect|database is not supported/i.test(message);
  return new Fault(`it reported an error (${message})`, isPassing ? 'passing' : 'refusal');
}

const terms = z.array(z.string()).default([]);

const failed = z.object({ esearchresult: z.object({ ERROR: z.string() }) });

const found = z.object({
  esearchresult: z.object({
    count: z.coerce.number(),
    idlist: z.array(z.string()),
    querytranslation: z.string().default(''),
    errorlist: z.object({ phrasesnotfound: terms, fieldsnotfound: terms }).prefault({}),
    warninglist: z.object({ quotedphrasesnotfound: terms, phrasesignored: terms }).prefault({}),
  }),
});

const jsonReply = z.union([failed, found]);

function readHits(body: string): Hits {
  if (body.trimStart().startsWith('<')) return readXmlHits(body);
  // An ERROR member can hold a raw line break, which JSON forbids.
  const { esearchresult: result } = jsonReply.parse(JSON.parse(body.replaceAll('\n', ' ')));
  if ('ERROR' in result) throw reportedError(result.ERROR);
  return {
    total: result.count,
    pmids: unique(result.idlist),
    dropped: unique(Object.values({ ...result.errorlist, ...result.warninglist }).flat()),
    translation: result.querytranslation,
  };
}

const DROPPED = [
  ['ErrorList', 'PhraseNotFound'],
  ['ErrorList', 'FieldNotFound'],
  ['WarningList', 'QuotedPhraseNotFound'],
  ['WarningList', 'PhraseIgnored'],
];

/** XML is the service's own form, in which errors can come whatever was asked for. */
function readXmlHits(xml: string): Hits {
  const result = first(parseXml(xml), 'eSearchResult');
  if (first(result, 'ERROR')) throw reportedError(textOf(result, 'ERROR'));
  const texts = (path: string[]) => all(result, ...path).map((element) => textOf(element));
  return {
    total: Number(z.string().regex(/^\d+$/).parse(textOf(result, 'Count'))),
    pmids: unique(texts(['IdList', 'Id'])),
    dropped: unique(DROPPED.flatMap(texts)),
    translation: textOf(result, 'QueryTranslation'),
  };
}
