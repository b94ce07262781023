import { DRUG, insist, papers, type Area } from './feature.js';

export const sources: Area = function* ({ client, pubmed, registries }, scale, seed) {
  const query = `${DRUG} ${seed}`;
  const searches: [tool: string, size: string, records: number, input: (count: number) => object][] = [
    ['pubmed_search', 'abstracts', 20, (max_results) => ({ query, max_results })],
    ['clinical_trial_search', 'trials', 20, (max_results) => ({ query, max_results })],
    [
      'fda_database',
      'labels of 30 KB',
      10,
      (max_results) => ({ search_term: DRUG, query_type: 'labels', max_results }),
    ],
    ['ema_database', 'medicines in the report', 300, () => ({ query: DRUG })],
    ['patent_search', 'applications', 20, (max_results) => ({ query, max_results })],
    ['web_search', 'pages', 2, (max_results) => ({ query, max_results })],
    ['news_search', 'pages', 2, (max_results) => ({ query, max_results })],
  ];
  for (const [tool, size, records, input] of searches) {
    registries.papers = papers(records * scale, seed + tool);
    pubmed.papers = registries.papers.map((paper, index) => ({ ...paper, pmid: String(1_000 + index) }));
    const search = async () => {
      const { status, detail = '' } = await client.callTool(tool, input(records * scale));
      insist(status === 'ok', `${tool} ended ${status}. ${detail}`);
    };
    yield [`${tool}: ${records} ${size}`, search];
  }
  registries.papers = [];
};
