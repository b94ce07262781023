/** The tools, by the names of the places that they search. */
const NAMES = new Map([
  ['rag_search', 'Library search'],
  ['pubmed_search', 'PubMed'],
  ['pubmed_counts', 'PubMed counts'],
  ['clinical_trial_search', 'ClinicalTrials.gov'],
  ['fda_database', 'openFDA'],
  ['faers_counts', 'FAERS counts'],
  ['ema_database', 'EMA'],
  ['patent_search', 'Patent search'],
  ['web_search', 'Web search'],
  ['news_search', 'News search'],
  ['series_analysis', 'Series analysis'],
  ['statistical_analysis', 'Statistical analysis'],
]);

/** A reader knows no tool by its id. */
export const withToolNames = (text: string): string =>
  text.replace(/\b\w+\b/g, (word) => NAMES.get(word) ?? word);
