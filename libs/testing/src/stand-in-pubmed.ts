import type { ServerResponse } from 'node:http';
import { serveLoopback, type Loopback } from './loopback.js';

export interface Paper {
  pmid: string;
  title: string;
  abstract: string;
  doi?: string;
  retracted?: boolean;
}

const escape = (text: string) => text.replaceAll('&', '&amp;').replaceAll('<', '&lt;');

const record = ({ pmid, title, abstract, doi, retracted }: Paper) => `<PubmedArticle>
<MedlineCitation><PMID>${pmid}</PMID><Article>
<Journal><Title>Journal of Tests</Title><JournalIssue><PubDate><Year>2021</Year></PubDate></JournalIssue></Journal>
<ArticleTitle>${escape(title)}</ArticleTitle><Abstract><AbstractText>${escape(abstract)}</AbstractText></Abstract>
<PublicationTypeList><PublicationType>${retracted ? 'Retracted Publication' : 'Journal Article'}</PublicationType></PublicationTypeList>
</Article></MedlineCitation>
<PubmedData><ArticleIdList>${doi ? `<ArticleId IdType="doi">${doi}</ArticleId>` : ''}</ArticleIdList></PubmedData>
</PubmedArticle>`;

/** A loopback PubMed whose every search finds `papers`. */
export class StandInPubmed {
  /** The terms searched for, in order. */
  readonly terms: string[] = [];
  papers: Paper[] = [];
  /** Chooses the papers for a term, in place of `papers`. */
  find?: (term: string) => Paper[];
  /** Runs first. If it writes to the response, that is the answer. */
  intercept?: (response: ServerResponse) => unknown;
  private readonly known = new Map<string, Paper>();
  private server?: Loopback;

  static async start(): Promise<StandInPubmed> {
    const pubmed = new StandInPubmed();
    pubmed.server = await serveLoopback(async ({ url = '' }, body, response) => {
      const { pathname, search } = new URL(url, 'http://127.0.0.1');
      const parameters = new URLSearchParams(body || search);
      const term = pathname.endsWith('esearch.fcgi') ? (parameters.get('term') ?? '') : undefined;
      if (term !== undefined) pubmed.terms.push(term);
      await pubmed.intercept?.(response);
      if (!response.headersSent)
        response.end(term === undefined ? pubmed.fetch(parameters) : pubmed.search(term, parameters));
    });
    return pubmed;
  }

  get env(): Record<string, string> {
    return {
      WARRANT_SOURCES: 'pubmed',
      PUBMED_BASE_URL: this.server?.url ?? '',
      PUBMED_RATE: '10000',
      WARRANT_SOURCE_CACHE_S: '0',
    };
  }

  async close(): Promise<void> {
    await this.server?.close();
  }

  private search(term: string, parameters: URLSearchParams): string {
    const found = this.find?.(term) ?? this.papers;
    for (const paper of found) this.known.set(paper.pmid, paper);
    const idlist = found.slice(0, Number(parameters.get('retmax') ?? 20)).map(({ pmid }) => pmid);
    return JSON.stringify({ esearchresult: { count: String(found.length), idlist } });
  }

  private fetch(parameters: URLSearchParams): string {
    const ids = parameters.get('id')?.split(',') ?? [];
    const papers = ids.flatMap(
      (id) => this.papers.find(({ pmid }) => pmid === id) ?? this.known.get(id) ?? [],
    );
    return `<PubmedArticleSet>${papers.map(record).join('')}</PubmedArticleSet>`;
  }
}
