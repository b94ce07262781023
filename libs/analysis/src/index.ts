export type { AnalysisContext } from './local-tool.js';
export { localTools } from './tools.js';
