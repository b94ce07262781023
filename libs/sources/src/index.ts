export { countAdverseEventReports } from './counts/adverse-event-reports.js';
export type { Counts } from './counts/counts.js';
export { countPapers } from './counts/papers.js';
export { Providers, type SourceContext } from './providers/providers.js';
export { readProviderSettings, sourceVariables, type ProviderSettings } from './providers/settings.js';
export { checkRetractions } from './retractions.js';
export { outsideTools } from './tools.js';
