import type { Tool } from '@warrant/contracts';
import { clinicalTrialSearch } from './clinical-trials/clinical-trial-search.js';
import { emaDatabase } from './ema/ema-database.js';
import { fdaDatabase } from './openfda/fda-database.js';
import { patentSearch } from './patents/patent-search.js';
import type { SourceContext } from './providers/providers.js';
import { pubmedSearch } from './pubmed/pubmed-search.js';
import { newsSearch } from './web/news-search.js';
import { webSearch } from './web/web-search.js';

export const outsideTools: Tool<unknown, SourceContext>[] = [
  pubmedSearch,
  clinicalTrialSearch,
  fdaDatabase,
  emaDatabase,
  patentSearch,
  webSearch,
  newsSearch,
];
