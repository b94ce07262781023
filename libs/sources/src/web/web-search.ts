import type { Tool } from '@warrant/contracts';
import type { SourceContext } from '../providers/providers.js';
import {
  TAVILY_ESTIMATE,
  pageFields,
  searchTavily,
  tavilyInput,
  tavilyPlanning,
  type TavilyInput,
} from './tavily.js';

export const webSearch: Tool<TavilyInput, SourceContext> = {
  id: 'web_search',
  name: 'Web search',
  description: 'Searches the open web. Returns an excerpt of each page.',
  input: tavilyInput,
  output: pageFields,
  risk: 'high',
  estimate: TAVILY_ESTIMATE,
  provider: 'web',
  planning: tavilyPlanning(
    'Finds web pages, for what journals and registries lack: guidance, prices, company statements. Give a short phrase.',
  ),
  run: (search, context) => searchTavily('web', search, context),
};
