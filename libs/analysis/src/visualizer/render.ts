import { parse, View } from 'vega';
import { compile, type Config, type TopLevelSpec } from 'vega-lite';

const STYLE: Config = {
  // Vega-Lite would build each mark's description as an expression, with titles inside it.
  aria: false,
  font: 'Helvetica, Arial, sans-serif',
  padding: 16,
  view: { stroke: null },
  title: { anchor: 'start', fontSize: 15, offset: 14 },
  axis: {
    labelFontSize: 12,
    titleFontSize: 12,
    titleFontWeight: 'normal',
    labelLimit: 0,
    gridColor: '#e8e8e8',
  },
  legend: { labelFontSize: 12, labelLimit: 0, orient: 'bottom', columns: 2, symbolOpacity: 1 },
  text: { fontSize: 12 },
};

export async function render(drawing: TopLevelSpec): Promise<{ svg: string; spec: TopLevelSpec }> {
  const spec = { ...drawing, config: STYLE };
  // Vega writes into the rows that it is given.
  const view = new View(parse(compile(JSON.parse(JSON.stringify(spec)) as TopLevelSpec).spec), {
    renderer: 'none',
  });
  try {
    return { svg: await view.toSVG(), spec };
  } finally {
    view.finalize();
  }
}
