import { Problem, type DataTable } from '@warrant/contracts';
import { z } from 'zod';
import { LOCAL, type LocalTool } from '../local-tool.js';
import { columnName } from '../statistics/data/dataset.js';
import { findTable } from '../statistics/data/find-table.js';
import { tableInput } from '../statistics/method.js';
import { listed, quoted } from '../wording.js';
import { analyse, analysisInput, checkSeries, seriesOutput, type Asked } from './analyse.js';
import { lacking } from './reading/lacking.js';
import { namedIn } from './reading/named-in.js';
import { seriesOfTable, type SeriesChoice } from './reading/table-series.js';
import { MOST_SERIES } from './series.js';

/** A report holds every figure as a claim, and has room for only so many. */
const MOST_OF = { anomalies: 8, trend: MOST_SERIES, forecast: 4, latest: MOST_SERIES };
const MOST_TABLES = 30;

const input = z.strictObject({
  ...analysisInput,
  document_id: tableInput.shape.document_id.unwrap().describe('The upload that holds the table'),
  table: tableInput.shape.table,
  time_column: columnName.optional(),
  value_columns: z.array(columnName).min(1).max(MOST_SERIES).optional(),
  decimal: tableInput.shape.decimal,
});

type Request = Asked &
  Pick<SeriesChoice, 'goal' | 'time_column' | 'value_columns' | 'decimal'> & { table?: string | number };

export const seriesAnalysis: LocalTool<z.infer<typeof input>> = {
  ...LOCAL,
  id: 'series_analysis',
  name: 'Series analysis',
  description:
    "Finds the anomalies or the trend in an uploaded table's series, forecasts them, or judges their latest values.",
  input,
  output: seriesOutput,
  describe: ({ analysis, value_columns = ['the table'], time_column = 'row' }) =>
    `${value_columns.join(', ')} by ${time_column} (${analysis})`,
  async run(request, context) {
    const { series } = findSeries(await context.loadTables(request.document_id), request);
    const findings = [];
    for (const one of series) findings.push(await analyse(one, request, context.signal));
    return { findings };
  },
};

/** Settles the table and columns that a goal means, as this tool's input names them. Throws what the tool would. */
export function planSeries(tables: DataTable[], request: Request) {
  const { series, ...choice } = findSeries(tables, request);
  for (const one of series) checkSeries(one, request);
  return choice;
}

function findSeries(tables: DataTable[], request: Request) {
  const { analysis, table, goal = '' } = request;
  const choice: SeriesChoice = {
    ...request,
    all: analysis === 'latest',
    anyOrder: analysis === 'anomalies',
    most: MOST_OF[analysis],
  };
  const read = (one: DataTable) => ({ table: tables.indexOf(one) + 1, ...seriesOfTable(one, choice) });
  if (table !== undefined || tables.length <= 1) return read(findTable(tables, table));

  // Of several sheets: the one that is named, or has a column that is, or alone holds a series.
  const isReadable = (one: DataTable) => {
    try {
      return Boolean(seriesOfTable(one, { ...choice, all: true, anyOrder: false }));
    } catch (error) {
      if (error instanceof Problem) return false;
      throw error;
    }
  };
  const readable = tables.length <= MOST_TABLES ? tables.filter(isReadable) : [];
  const [only] =
    [
      namedIn(goal, readable),
      readable,
      readable.filter(
        (one) =>
          namedIn(
            goal,
            one.columns.slice(1).map((name) => ({ name })),
          ).length > 0,
      ),
    ].find(({ length }) => length === 1) ?? [];
  if (only) return read(only);
  throw lacking(
    'table',
    `The document holds ${tables.length} tables. Give table, one of: ${listed(tables.map(({ name }) => quoted(name)))}.`,
  );
}
