import { type Citation, readCitations } from '../citation.js';
import { isoDate } from '../dates.js';
import { decodeText } from '../decode.js';
import { doiIn } from '../identify.js';
import type { Reader } from '../reader.js';
import { taggedEntries, type TaggedEntry } from '../tagged.js';

const NOTICES = { RIN: 'Retracted in', EIN: 'Corrected in', ECI: 'Expression of concern in' };

export const read: Reader = ({ bytes }) =>
  readCitations(taggedEntries(decodeText(bytes), 'PMID').map(citationOf), 'PubMed (NBIB)');

function citationOf({ first, all }: TaggedEntry): Citation {
  const pmid = /^\d+/.exec(first('PMID') ?? '')?.[0];
  const types = all('PT');
  return {
    title: first('TI', 'BTI', 'TT'),
    abstract: first('AB', 'OAB'),
    url: pmid && `https://pubmed.ncbi.nlm.nih.gov/${pmid}/`,
    identifiers: {
      pmid,
      doi: doiIn(all('LID', 'AID').find((id) => id.endsWith('[doi]')) ?? ''),
      pmcid: first('PMC'),
    },
    retracted: types.includes('Retracted Publication') || first('RIN') !== undefined,
    facts: {
      authors: all('AU', 'CN'),
      published: isoDate(first('DP')),
      venue: first('JT', 'TA'),
      volume: first('VI'),
      issue: first('IP'),
      pages: first('PG'),
      design: types.find((type) =>
        /trial(?:,|$)|review$|meta-analysis|study$|case reports|guideline/i.test(type),
      ),
      peer_reviewed: types.includes('Preprint') ? false : undefined,
      caveats: Object.entries(NOTICES).flatMap(([tag, notice]) =>
        all(tag).map((where) => `${notice}: ${where}`),
      ),
    },
  };
}
