import { unescape } from 'node:querystring';
import type { Finding, SearchPlanning, ToolOutput } from '@warrant/contracts';
import { z } from 'zod';
import { ask, type SourceContext } from '../providers/providers.js';
import { readJson } from '../providers/request.js';
import { keywordSearch } from '../question.js';
import { draft, paragraph } from '../reading/draft.js';
import { normalDoi, normalNct, normalPmid, webAddress } from '../reading/identifiers.js';
import { text } from '../reading/shapes.js';
import { present } from '../reading/text.js';
import {
  dateRange,
  datesInOrder,
  describeDates,
  describeSearch,
  firstDay,
  fitQuery,
  lastDay,
  maxResults,
  searchText,
} from '../search-input.js';

const MAX_QUERY = 400;

export const tavilyInput = z
  .strictObject({
    query: searchText.max(MAX_QUERY),
    max_results: maxResults(20),
    ...dateRange('publication date'),
  })
  .check(datesInOrder);

export type TavilyInput = z.infer<typeof tavilyInput>;

export const pageFields = z.object({ site: z.string() });

export const TAVILY_ESTIMATE = { cost_usd: 0.008, seconds: 3 };

export const tavilyPlanning = (guidance: string): SearchPlanning<TavilyInput> => ({
  guidance,
  fromQuery: (query) => ({ query: fitQuery(query, MAX_QUERY), max_results: 10 }),
  fromQuestion: (question) => keywordSearch(question, 10),
  describe: (search) => describeSearch(search.query, describeDates(search)),
});

const hit = z.object({ url: z.string(), title: text, content: z.string().nullish(), published_date: text });

/** Only Tavily's excerpt of a page is read. The page itself is never fetched. */
export async function searchTavily(
  provider: 'web' | 'news',
  { query, max_results, date_from, date_to }: TavilyInput,
  context: SourceContext,
): Promise<ToolOutput> {
  const json = {
    query,
    max_results,
    topic: provider === 'news' ? 'news' : 'general',
    search_depth: 'basic',
    start_date: date_from && firstDay(date_from),
    end_date: date_to && lastDay(date_to),
  };
  const read = readJson(z.object({ results: z.array(hit) }));
  const { results } = await ask(provider, { path: 'search', json, read }, context);
  return { findings: present(results.map(pageFinding)).slice(0, max_results) };
}

function pageFinding({ url, title, content, published_date = '' }: z.infer<typeof hit>): Finding | undefined {
  const address = webAddress(url);
  if (!address) return undefined;
  const site = address.hostname.replace(/^www\./, '');
  return {
    source: draft({
      kind: 'web',
      title: title ?? site,
      url: address.href,
      identifiers: recordAt(site, address.pathname),
      facts: {
        published: dayOf(published_date),
        venue: site,
        caveats: ['Only a search engine’s excerpt of this web page was read.'],
      },
      body: (content ?? '').split(/\n|\[\.\.\.\]/).map(paragraph),
    }),
    fields: { site } satisfies z.infer<typeof pageFields>,
  };
}

/** A page that is a paper's or a trial's own is the same source as that record. */
function recordAt(site: string, path: string): Record<string, string | undefined> {
  const [, first, second] = path.split('/');
  if (site === 'pubmed.ncbi.nlm.nih.gov') return second ? {} : { pmid: normalPmid(first) };
  if (site === 'clinicaltrials.gov') return { nct: normalNct(second) };
  return site === 'doi.org' ? { doi: normalDoi(unescape(path)) } : {};
}

/** An ISO date is taken as written, lest the server's time zone move it. Other dates come with their zone. */
function dayOf(date: string): string | undefined {
  const time = Date.parse(/^\d{4}-\d\d-\d\d/.exec(date)?.[0] ?? date);
  return Number.isNaN(time) ? undefined : new Date(time).toISOString().slice(0, 10);
}
