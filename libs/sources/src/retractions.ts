import { Problem } from '@warrant/contracts';
import { crossrefStanding } from './crossref/updates.js';
import { isOn, orFailure, type SourceContext } from './providers/providers.js';
import type { Article } from './pubmed/article.js';
import { fetchArticles } from './pubmed/efetch.js';
import { findPmids } from './pubmed/esearch.js';
import type { Standing } from './pubmed/standing.js';
import { normalDoi, normalPmid } from './reading/identifiers.js';
import { notes, present, unique } from './reading/text.js';

const DOIS_PER_SEARCH = 25;

interface Reference {
  doi?: string;
  pmid?: string;
}

export interface RetractionCheck {
  /** `null` when no source could say. */
  retracted: boolean | null;
  detail?: string;
}

/** What one provider said of one paper: its standing, a failure, or nothing if it does not hold it. */
type Opinion = Standing | Problem | undefined;

/** One answer for each reference, in order. A provider's failure makes an answer unknown; it is not thrown. */
export async function checkRetractions(
  identifiers: Reference[],
  context: SourceContext,
): Promise<RetractionCheck[]> {
  if (!isOn('pubmed', context) && !isOn('crossref', context)) {
    const detail = 'Not checked: add pubmed or crossref to WARRANT_SOURCES.';
    return identifiers.map(() => ({ retracted: null, detail }));
  }
  const references = identifiers.map(({ doi, pmid }) => ({ doi: normalDoi(doi), pmid: normalPmid(pmid) }));
  const [pubmed, crossref] = await Promise.all([
    askPubmed(references, context),
    askCrossref(references, context),
  ]);
  return references.map(({ doi, pmid }) =>
    doi || pmid
      ? verdictOf([pubmed.get(pmid), pubmed.get(doi), crossref.get(doi)])
      : { retracted: null, detail: 'Not checked: it has no valid DOI or PMID.' },
  );
}

function verdictOf(opinions: Opinion[]): RetractionCheck {
  const failures = opinions.filter((opinion) => opinion instanceof Problem).map(({ message }) => message);
  const standings = present(opinions.map((opinion) => (opinion instanceof Problem ? undefined : opinion)));
  const notices = standings.flatMap((standing) => standing.notices);
  if (standings.some(({ retracted }) => retracted))
    return { retracted: true, detail: notes(...unique(notices)) };
  const detail = notes(...unique([...notices, ...failures]));
  if (standings.length > 0) return { retracted: false, detail };
  return { retracted: null, detail: detail ?? 'Not found in the sources that are switched on.' };
}

/** By PMID and by DOI. */
async function askPubmed(references: Reference[], context: SourceContext) {
  const opinions = new Map<string | undefined, Opinion>();
  if (!isOn('pubmed', context)) return opinions;
  const record = async (asked: string[], lookUp: Promise<Article[]>) => {
    const articles = await orFailure(lookUp);
    if (articles instanceof Problem) {
      for (const id of asked) opinions.set(id, articles);
      return;
    }
    for (const article of articles) {
      // A retraction notice can share its paper's DOI, and must not overwrite it.
      for (const id of present([article.pmid, article.identifiers.doi])) {
        if (article.retracted || !opinions.has(id)) opinions.set(id, article);
      }
    }
  };
  const pmids = unique(present(references.map(({ pmid }) => pmid)));
  await record(pmids, fetchArticles(pmids, context));
  const dois = unique(present(references.map(({ doi }) => doi))).filter((doi) => !opinions.has(doi));
  for (let start = 0; start < dois.length; start += DOIS_PER_SEARCH) {
    const batch = dois.slice(start, start + DOIS_PER_SEARCH);
    await record(batch, findByDois(batch, context));
  }
  return opinions;
}

async function findByDois(dois: string[], context: SourceContext): Promise<Article[]> {
  const term = dois.map((doi) => `"${doi.replaceAll('"', ' ')}"[doi]`).join(' OR ');
  const { pmids } = await findPmids(term, dois.length * 2, {}, context);
  return fetchArticles(pmids, context);
}

/** By DOI, one at a time, as Crossref's public pool demands. */
async function askCrossref(references: Reference[], context: SourceContext) {
  const opinions = new Map<string | undefined, Opinion>();
  if (!isOn('crossref', context)) return opinions;
  for (const doi of unique(present(references.map(({ doi }) => doi)))) {
    opinions.set(doi, await orFailure(crossrefStanding(doi, context)));
  }
  return opinions;
}
