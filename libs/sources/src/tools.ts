import type { Tool } from '@warrant/contracts';
import type { SourceContext } from './providers/providers.js';
import { pubmedSearch } from './pubmed/pubmed-search.js';

export const outsideTools: Tool<unknown, SourceContext>[] = [pubmedSearch];
