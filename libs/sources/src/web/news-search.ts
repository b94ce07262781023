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

export const newsSearch: Tool<TavilyInput, SourceContext> = {
  id: 'news_search',
  name: 'News search',
  description: 'Searches news sites. Returns a dated excerpt of each story.',
  input: tavilyInput,
  output: pageFields,
  risk: 'high',
  estimate: TAVILY_ESTIMATE,
  provider: 'news',
  planning: tavilyPlanning(
    'Finds recent news: announcements, deals, trial read-outs, regulatory decisions. Give a few names or key words.',
  ),
  run: (search, context) => searchTavily('news', search, context),
};
