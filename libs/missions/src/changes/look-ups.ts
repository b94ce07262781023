import type { KnownWork, RepeatedCall, SourceIdentity } from '@warrant/contracts';
import { needsRecheck } from './works.js';

const LOOK_UP = 'Looks up again what was cited.';

/** A query may have 1,000 characters. */
const LONGEST_QUERY = 900;

/** Each takes a call of its own. One past this is unchecked, unless a search returns it. */
const MOST_RECORDS = 200;

/** The calls that fetch each cited work again by its identifier, since a search may no longer return it. */
export function lookUps(works: KnownWork[]): RepeatedCall[] {
  const cited = works.filter(needsRecheck).map(({ snapshot }) => snapshot);
  const papers = cited.map(({ identifiers }) => identifiers);
  return [
    ...inPubmed(papers.flatMap(({ pmid }) => (pmid ? `${pmid}[pmid]` : []))),
    ...inPubmed(
      papers.flatMap(({ pmid, doi }) => (doi && !pmid ? `"${doi.replaceAll('"', ' ')}"[doi]` : [])),
    ),
    ...cited.flatMap(inRegistry).slice(0, MOST_RECORDS),
  ];
}

function inPubmed(terms: string[]): RepeatedCall[] {
  const queries: string[] = [];
  for (const term of new Set(terms)) {
    const longer = `${queries.at(-1) ?? ''} OR ${term}`;
    if (queries.length > 0 && longer.length <= LONGEST_QUERY) queries[queries.length - 1] = longer;
    else queries.push(term);
  }
  return queries.map((query) => ({
    tool: 'pubmed_search',
    input: { query, max_results: 100 },
    purpose: LOOK_UP,
  }));
}

function inRegistry({ kind, identifiers }: SourceIdentity): RepeatedCall[] {
  const { nct, ema_product, ema_referral, ema_psusa, set_id, fda_application, fda_recall } = identifiers;
  const one = (tool: string, input: object) => [
    { tool, input: { ...input, max_results: 1 }, purpose: LOOK_UP },
  ];
  if (nct && kind === 'trial') return one('clinical_trial_search', { query: nct });
  if (ema_product) return one('ema_database', { query: ema_product });
  if (ema_referral) return one('ema_database', { report: 'referrals', query: ema_referral });
  if (ema_psusa) return one('ema_database', { report: 'psusa', query: ema_psusa });
  if (set_id) return one('fda_database', { query_type: 'labels', search_term: set_id });
  if (fda_application) return one('fda_database', { query_type: 'approvals', search_term: fda_application });
  if (fda_recall) return one('fda_database', { query_type: 'recalls', search_term: fda_recall });
  return [];
}
