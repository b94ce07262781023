import { calculator } from './calculator/calculator.js';
import { formatter } from './formatter/formatter.js';
import type { LocalTool } from './local-tool.js';
import { nlpProcessor } from './nlp/nlp-processor.js';
import { seriesAnalysis } from './series/series-analysis.js';
import { statisticalAnalysis } from './statistics/statistical-analysis.js';
import { visualizer } from './visualizer/visualizer.js';

export const localTools: LocalTool<unknown>[] = [
  calculator,
  statisticalAnalysis,
  seriesAnalysis,
  nlpProcessor,
  formatter,
  visualizer,
];
