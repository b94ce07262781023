import { ask, type SourceContext } from '../providers/providers.js';
import { elementsIn, parseXml, textOf } from '../reading/markup.js';
import { readArticle, type Article } from './article.js';
import { EUTILS, reportedError } from './esearch.js';

const PAGE = 100;

/** In the order asked for. PubMed silently leaves out a PMID that it does not hold. */
export async function fetchArticles(pmids: string[], context: SourceContext): Promise<Article[]> {
  const articles = new Map<string, Article>();
  for (let start = 0; start < pmids.length; start += PAGE) {
    const query = { ...EUTILS, retmode: 'xml', id: pmids.slice(start, start + PAGE).join(',') };
    const page = await ask('pubmed', { path: 'efetch.fcgi', query, read: readArticles }, context);
    for (const article of page) articles.set(article.pmid, article);
  }
  const ranks = new Map(pmids.map((pmid, rank) => [pmid, rank]));
  const rankOf = ({ pmid }: Article) => ranks.get(pmid) ?? pmids.length;
  return [...articles.values()].sort((one, other) => rankOf(one) - rankOf(other));
}

function readArticles(xml: string): Article[] {
  const [root] = elementsIn(parseXml(xml));
  const error = textOf(root, 'ERROR');
  if (error) throw reportedError(error);
  if (root?.name !== 'PubmedArticleSet') throw new Error('Not a set of PubMed articles');
  return elementsIn(root)
    .filter(({ name }) => name === 'PubmedArticle' || name === 'PubmedBookArticle')
    .map(readArticle);
}
