import { parseInput } from '@warrant/contracts';
import { z } from 'zod';
import { invalid, LOCAL, toFinding, type LocalTool } from '../local-tool.js';
import { listed, quoted } from '../wording.js';
import { bar } from './charts/bar.js';
import { forest } from './charts/forest.js';
import { gantt } from './charts/gantt.js';
import { lineChart } from './charts/line.js';
import { riskMatrix } from './charts/risk-matrix.js';
import { timeline } from './charts/timeline.js';

const CHARTS = [bar, lineChart, timeline, forest, riskMatrix, gantt] as const;
const MARKS_LISTED = 60;

interface Input {
  chart: string;
  title: string;
}

const [first, ...others] = CHARTS;

export const visualizer: LocalTool<Input> = {
  ...LOCAL,
  id: 'visualizer',
  name: 'Visualizer',
  description: `Draws the values given as SVG. Charts: ${CHARTS.map(({ name }) => name).join(', ')}.`,
  input: z.discriminatedUnion('chart', [
    first.input,
    ...others.map(({ input }) => input),
  ]) as z.ZodType as z.ZodType<Input>,
  output: z.object({ svg: z.string(), spec: z.looseObject({}).describe('The same chart in Vega-Lite') }),

  async run(input) {
    const { noun, marks, fields } = await draw(input);
    const sentence = `The ${noun} ${quoted(input.title)} plots these values as they were given: ${listed(marks, MARKS_LISTED)}.`;
    return { findings: [toFinding({ title: input.title, sentences: [sentence], fields })] };
  },
};

/** A report's chart, from the visualizer's input. Throws a `Problem` for values that cannot be drawn. */
export async function drawChart(input: unknown): Promise<{ svg: string; description: string }> {
  const { noun, marks, outline, fields } = await draw(parseInput(visualizer.input, input));
  return { svg: fields.svg, description: outline ?? `The ${noun} shows ${listed(marks, MARKS_LISTED)}.` };
}

async function draw(input: Input) {
  const chart = CHARTS.find(({ name }) => name === input.chart);
  if (!chart) throw invalid(`There is no chart ${input.chart}.`);
  const { spec, ...words } = chart.draw(input);
  const { render } = await import('./render.js');
  return { ...words, noun: chart.noun, fields: await render({ ...spec, title: input.title }) };
}
