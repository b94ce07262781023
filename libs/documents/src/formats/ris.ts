import type { SourceKind } from '@warrant/contracts';
import { type Citation, readCitations } from '../citation.js';
import { isoDate } from '../dates.js';
import { decodeText } from '../decode.js';
import { doiIn } from '../identify.js';
import { personName } from '../names.js';
import type { Reader } from '../reader.js';
import { taggedEntries, type TaggedEntry } from '../tagged.js';

const KINDS: Record<string, SourceKind> = {
  PAT: 'patent',
  ELEC: 'web',
  WEB: 'web',
  BOOK: 'document',
  RPRT: 'document',
};

export const read: Reader = ({ bytes }) =>
  readCitations(taggedEntries(decodeText(bytes), 'TY').map(citationOf), 'RIS');

function citationOf({ first, all }: TaggedEntry): Citation {
  const year = isoDate(first('PY', 'Y1'));
  const date = isoDate(first('DA'));
  // An accession number is a PMID only where the entry says that it came from PubMed.
  const isPubMed =
    /pubmed|medline|\bNLM\b/i.test(all('DB', 'DP').join(' ')) && /^\d{1,9}$/.test(first('AN') ?? '');
  const linkedPmid = /(?:PMID:? ?|pubmed(?:\.ncbi\.nlm\.nih\.gov)?\/)(\d{1,9})\b/.exec(
    all('UR', 'L2', 'AN').join(' '),
  )?.[1];
  return {
    kind: KINDS[first('TY') ?? ''],
    title: first('TI', 'T1', 'CT', 'BT'),
    abstract: all(first('AB') ? 'AB' : 'N2').join('\n\n'),
    url: first('UR'),
    identifiers: {
      doi: doiIn(all('DO', 'DI').join(' ')) ?? doiIn(all('UR').find((url) => url.includes('doi.org/')) ?? ''),
      pmid: isPubMed ? first('AN') : linkedPmid,
      pmcid: all('C2').find((id) => /^PMC\d+$/.test(id)),
      external_id: first('ID'),
    },
    retracted: all('M3', 'KW').some((type) => /^retracted publication$/i.test(type)),
    facts: {
      authors: all('AU', 'A1').map((name) => (name.includes(',') ? personName(name) : name)),
      published: date?.startsWith(year ?? '') && date.length > (year?.length ?? 0) ? date : year,
      venue: first('JF', 'T2', 'JO', 'JA', 'J2'),
      volume: first('VL'),
      issue: first('IS'),
      pages: all('SP', 'EP').join('-'),
    },
  };
}
