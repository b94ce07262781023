import { oneLine, type Chart, type Finding, type SourceDraft, type TextBlock } from '@warrant/contracts';
import { z } from 'zod';
import { invalid } from '../local-tool.js';
import { timelineOf } from '../time/calendar.js';
import { readDate } from '../time/dates.js';
import { profile } from './analyses/profile.js';
import { stepsAhead } from './horizon.js';
import { PARTS, type Content } from './result.js';
import { isEvenlyTimed, missingCount, type Series } from './series.js';

const ANALYSES = {
  anomalies: { title: 'Anomalies in', fewest: 8 },
  trend: { title: 'Trend in', fewest: 4 },
  forecast: { title: 'Forecast of', fewest: 8 },
  latest: { title: 'Latest value of', fewest: 2 },
};
const LARGEST = 1e14;

export type AnalysisName = keyof typeof ANALYSES;

export const analysisInput = {
  analysis: z.enum(Object.keys(ANALYSES) as AnalysisName[]),
  horizon: z
    .union([z.int().min(1), z.string().max(40)])
    .optional()
    .describe('For a forecast: a number of periods, or words such as "24 months" or "until 2030"'),
};
export type Asked = z.infer<z.ZodObject<typeof analysisInput>>;

export const seriesOutput = z.object({
  title: z.string(),
  statistics: z.record(z.string(), z.unknown()),
  charts: z
    .partialRecord(
      z.enum(PARTS),
      z.looseObject({ chart: z.string(), title: z.string() }) satisfies z.ZodType<Chart['input']>,
    )
    .describe("The visualizer's input, by the heading that each chart belongs under"),
});

/** Refuses a series on which the analysis would mean nothing. */
export function checkSeries(series: Series, { analysis, horizon }: Asked): void {
  const { name, points } = series;
  const { fewest } = ANALYSES[analysis];
  if (points.length < fewest)
    throw invalid(`This analysis needs at least ${fewest} values, and ${name} has ${points.length}.`);
  if (points.some(({ value }) => Math.abs(value) > LARGEST))
    throw invalid(`The values of ${name} are too large to compute with. Rescale them.`);
  if (points[0]?.at === points.at(-1)?.at) throw invalid(`All the values of ${name} are for the same time.`);
  if (analysis !== 'forecast') return;
  if (!isEvenlyTimed(points) || missingCount(points) > points.length / 5)
    throw invalid(`A forecast needs evenly spaced values, and those of ${name} have too many gaps.`);
  stepsAhead(series, horizon);
}

/** One series' result, as a source whose every statement and table row can be cited. */
export async function analyse(
  series: Series,
  asked: Asked,
  signal: AbortSignal,
  origin: Partial<SourceDraft> = {},
): Promise<Finding> {
  checkSeries(series, asked);
  const { analyses } = await import('./analyses/run.js');
  const [own, data] = [await analyses[asked.analysis](series, signal, asked.horizon), profile(series)];
  const title = oneLine(`${ANALYSES[asked.analysis].title} ${series.name}`);
  const blocks = PARTS.flatMap((part): TextBlock[] => {
    const caveats = part === 'Cautions' ? (origin.facts?.caveats ?? []) : [];
    const body = [...caveats, ...(own.parts[part] ?? []), ...(data.parts[part] ?? [])].flatMap(blocksOf);
    return body.length > 0 ? [{ role: 'heading', level: 2, text: part }, ...body] : [];
  });
  return {
    source: {
      url: null,
      identifiers: {},
      facts: {},
      ...origin,
      kind: 'computation',
      title,
      retracted: false,
      blocks,
    },
    fields: {
      title,
      charts: own.charts,
      statistics: { ...data.statistics, ...own.statistics },
    } satisfies z.infer<typeof seriesOutput>,
  };
}

function blocksOf(content: Content): TextBlock[] {
  if (!content) return [];
  if (typeof content === 'string') return [{ role: 'paragraph', text: oneLine(content) }];
  return [content.columns, ...content.rows].map((cells, index) => ({
    role: index === 0 ? 'table_header' : 'table_row',
    text: cells.map((cell) => oneLine(cell).replaceAll('|', '¦')).join(' | '),
  }));
}

/** What a source counted: each period as YYYY or YYYY-MM, in order. */
interface Counted extends Pick<Series, 'name' | 'title' | 'account'>, Pick<SourceDraft, 'url' | 'facts'> {
  counts: [period: string, count: number][];
}

export function analyseCounts(
  { name, title, account, counts, url, facts }: Counted,
  asked: Asked,
  signal: AbortSignal,
): Promise<Finding> {
  const { calendar, times } = timelineOf(counts.flatMap(([period]) => readDate(period) ?? []));
  const points = counts.map(([, value], index) => ({ at: times[index] ?? index, value }));
  return analyse({ name, title, account, calendar, points }, asked, signal, { url, facts });
}
