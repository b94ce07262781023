import type { Result } from '../result.js';
import type { AnalysisName } from '../analyse.js';
import type { Series } from '../series.js';
import { anomalies } from './anomalies.js';
import { forecast } from './forecast.js';
import { latest } from './latest.js';
import { trend } from './trend.js';

export const analyses: Record<
  AnalysisName,
  (series: Series, signal: AbortSignal, horizon?: number | string) => Promise<Result>
> = {
  anomalies,
  trend,
  forecast,
  latest,
};
