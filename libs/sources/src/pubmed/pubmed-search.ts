import type { Finding, Tool } from '@warrant/contracts';
import { z } from 'zod';
import { fetchFullTexts } from '../europepmc/full-text.js';
import type { FullText } from '../europepmc/jats.js';
import type { SourceContext } from '../providers/providers.js';
import { keywordSearch } from '../question.js';
import { draft } from '../reading/draft.js';
import { notes, present } from '../reading/text.js';
import {
  dateRange,
  datesInOrder,
  describeDates,
  describeSearch,
  fitQuery,
  maxResults,
  searchText,
} from '../search-input.js';
import type { Article } from './article.js';
import { fetchArticles } from './efetch.js';
import { droppedTerms, findPmids, type Hits } from './esearch.js';

const input = z
  .strictObject({
    query: searchText.describe('Key words, or a query in PubMed syntax'),
    max_results: maxResults(500),
    ...dateRange('publication date'),
    article_types: z
      .array(z.string().trim().min(1).max(80))
      .max(10)
      .optional()
      .describe('PubMed publication types, any of which must apply, such as "Randomized Controlled Trial"'),
  })
  .check(datesInOrder);

type Input = z.infer<typeof input>;

const output = z.object({
  publication_types: z.array(z.string()),
  trials: z.array(z.string()).describe('The NCT numbers of the trials that it reports on'),
  full_text: z.boolean(),
});

export const pubmedSearch: Tool<Input, SourceContext> = {
  id: 'pubmed_search',
  name: 'PubMed search',
  description:
    'Searches biomedical literature in PubMed. Returns abstracts, with study design, retractions and corrections.',
  input,
  output,
  risk: 'low',
  estimate: { cost_usd: 0, seconds: 2 },
  provider: 'pubmed',
  planning: {
    guidance:
      'Finds published biomedical papers. Give two to five key words, not a sentence: every word must match. ' +
      'AND, OR, NOT, "phrases" and tags such as [ti], [mh] and [pt] work.',
    fromQuery: (query) => ({ query: fitQuery(query), max_results: 20 }),
    fromQuestion: (question) => keywordSearch(question, 20),
    describe: (search) =>
      describeSearch(search.query, [search.article_types?.join(' or '), ...describeDates(search)]),
  },

  async run(search, context) {
    const hits = namedIn(search) ?? (await findPmids(termOf(search), search.max_results, search, context));
    const pmids = hits.pmids.slice(0, search.max_results);
    const articles = (await fetchArticles(pmids, context)).slice(0, search.max_results);
    const fullTexts = await fetchFullTexts(
      present(articles.map(({ identifiers }) => identifiers.pmcid)),
      context,
    );
    const missing = pmids.length - articles.length;
    return {
      findings: articles.map((article) => findingOf(article, fullTexts.texts.get(article.identifiers.pmcid))),
      total_count: hits.total,
      detail: notes(
        droppedTerms(hits),
        missing > 0 && `PubMed gave no record for ${missing} of the ${pmids.length} papers that it listed.`,
        fullTexts.detail,
      ),
    };
  },
};

/** A query of PMIDs alone needs no search. */
function namedIn(search: Input): Hits | undefined {
  const term = termOf(search);
  if (search.date_from ?? search.date_to ?? !/^\d+\[pmid\](?: OR \d+\[pmid\])*$/.test(term)) return undefined;
  const pmids = term.match(/\d+/g) ?? [];
  return { total: pmids.length, pmids, dropped: [], translation: term };
}

function termOf({ query, article_types: types = [] }: Input): string {
  if (types.length === 0) return query;
  return `(${query}) AND (${types.map((type) => `"${type.replace(/["“”[\]]/g, '')}"[pt]`).join(' OR ')})`;
}

function findingOf(article: Article, fullText: FullText | undefined): Finding {
  const { title, identifiers, retracted, abstract } = article;
  const titleOnly = !fullText && abstract.every(({ text }) => !text);
  const caveats = present([
    ...article.notices,
    titleOnly && 'PubMed has no abstract: only the title was read.',
  ]);
  return {
    source: draft({
      kind: 'article',
      title,
      url: `https://pubmed.ncbi.nlm.nih.gov/${encodeURIComponent(article.pmid)}/`,
      identifiers: { ...identifiers, doi: identifiers.doi ?? fullText?.doi },
      retracted,
      facts: { ...article.facts, abstract_only: !fullText, caveats },
      body: [...abstract, ...(fullText?.blocks ?? [])],
    }),
    fields: {
      publication_types: article.types,
      trials: article.trials,
      full_text: fullText !== undefined,
    } satisfies z.infer<typeof output>,
  };
}
