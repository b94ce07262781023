import { localTools } from '@warrant/analysis';
import { Problem } from '@warrant/contracts';
import { outsideTools } from '@warrant/sources';
import { countTools } from './count-tools.js';
import { ragSearch } from './rag-search.js';
import type { AnyTool } from './tool-context.js';

export const tools: AnyTool[] = [ragSearch, ...outsideTools, ...countTools, ...localTools];

export function findTool(id: string): AnyTool {
  const tool = tools.find((candidate) => candidate.id === id);
  if (!tool) throw new Problem('not_found', 'There is no such tool. GET /api/tools lists them.');
  return tool;
}
