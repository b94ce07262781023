export type { AnalysisContext } from './local-tool.js';
export { analyseCounts, analysisInput, seriesOutput, type AnalysisName } from './series/analyse.js';
export { horizonIn } from './series/horizon.js';
export type { Part as SeriesPart } from './series/result.js';
export { planSeries } from './series/series-analysis.js';
export { drawChart } from './visualizer/visualizer.js';
export { localTools } from './tools.js';
