export interface ProviderDefinition {
  /** As a reader knows it. */
  title: string;
  baseUrl: string;
  /** Requests a second that the provider allows: without a key, and with one where that differs. */
  rate: number;
  rateWithKey?: number;
  /** How a key travels. Absent where the provider takes none. */
  key?: { required: boolean } & ({ parameter: string } | { header: string; prefix: string });
  onByDefault?: boolean;
}

const OPTIONAL_KEY = { required: false, parameter: 'api_key' };

const TAVILY = {
  baseUrl: 'https://api.tavily.com',
  rate: 1.5,
  key: { required: true, header: 'authorization', prefix: 'Bearer ' },
};

const PROVIDERS = {
  pubmed: {
    title: 'PubMed',
    baseUrl: 'https://eutils.ncbi.nlm.nih.gov/entrez/eutils',
    // NCBI allows 3 and 10, but requests spaced exactly that far apart still trip its limit.
    rate: 2.7,
    rateWithKey: 9,
    key: OPTIONAL_KEY,
    onByDefault: true,
  },
  clinical_trials: {
    title: 'ClinicalTrials.gov',
    baseUrl: 'https://clinicaltrials.gov/api/v2',
    rate: 0.8,
    onByDefault: true,
  },
  openfda: {
    title: 'openFDA',
    baseUrl: 'https://api.fda.gov',
    rate: 3.6,
    key: OPTIONAL_KEY,
    onByDefault: true,
  },
  ema: { title: 'EMA', baseUrl: 'https://www.ema.europa.eu/en/documents/report', rate: 1, onByDefault: true },
  patents: {
    title: 'USPTO patent search',
    baseUrl: 'https://api.uspto.gov/api/v1',
    rate: 1,
    key: { required: true, header: 'x-api-key', prefix: '' },
  },
  web: { title: 'Tavily web search', ...TAVILY },
  news: { title: 'Tavily news search', ...TAVILY },
  europepmc: { title: 'Europe PMC', baseUrl: 'https://www.ebi.ac.uk/europepmc/webservices/rest', rate: 2 },
  crossref: { title: 'Crossref', baseUrl: 'https://api.crossref.org', rate: 4 },
} satisfies Record<string, ProviderDefinition>;

export type ProviderName = keyof typeof PROVIDERS;

export const CATALOGUE: Record<ProviderName, ProviderDefinition> = PROVIDERS;

export const isProviderName = (name: string): name is ProviderName => Object.hasOwn(CATALOGUE, name);

export const PROVIDER_NAMES = Object.keys(CATALOGUE).filter(isProviderName);
