import type { SourceContext } from '../providers/providers.js';
import { droppedTerms, findPmids } from '../pubmed/esearch.js';
import { present } from '../reading/text.js';
import { sinceFirstRecord, type Counts } from './counts.js';

const USUAL_YEARS = 20;
const MOST_YEARS = 40;

const CAVEAT =
  'PubMed as a whole grows every year, so a rise need not mean more interest. A paper that appeared online in one year and in print in the next counts in both, and the latest year may still gain papers.';

/** One search a year, since PubMed gives only the total of a search. */
export async function countPapers(
  { query, from_year }: { query: string; from_year?: number },
  context: SourceContext,
): Promise<Counts> {
  const thisYear = new Date().getUTCFullYear();
  const first = Math.max(thisYear - MOST_YEARS, from_year ?? thisYear - USUAL_YEARS);
  const counts: Counts['counts'] = [];
  let dropped: string | undefined;
  for (let year = first; year < thisYear; year++) {
    const hits = await findPmids(query, 0, { date_from: String(year), date_to: String(year) }, context);
    // A year with no paper reports its terms as not found, although none was dropped.
    if (hits.total > 0) dropped ??= droppedTerms(hits);
    counts.push([String(year), hits.total]);
  }
  return {
    name: `the count of papers on "${query}"`,
    title: `Papers on ${query}`,
    counts: sinceFirstRecord(counts),
    account: [
      `The papers that PubMed finds for "${query}" were counted by year of publication, from ${first}.`,
      `The year ${thisYear} is not over, and was left out.`,
    ],
    url: `https://pubmed.ncbi.nlm.nih.gov/?${new URLSearchParams({ term: query }).toString()}`,
    facts: { venue: 'Computed from PubMed', caveats: present([CAVEAT, dropped]) },
    detail: dropped,
  };
}
