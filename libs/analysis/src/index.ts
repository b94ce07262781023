export type { AnalysisContext } from './local-tool.js';
export { drawChart } from './visualizer/visualizer.js';
export { localTools } from './tools.js';
