import { unlimitedTenant, type Measure, type Part } from '../part.js';

/** One entry of `expected.json`. */
interface Reference {
  file: string;
  kind: string;
  model?: string;
  expected: Fields;
}

type Fields = Record<string, unknown>;

interface Table {
  columns: string[];
  rows: string[][];
  /** The tool does not see the last `heldBack` rows. */
  analyse(input: Fields, heldBack?: number): Promise<Fields>;
}

type Check = (name: string, table: Table, reference: Reference) => Promise<Measure>;

const LEAST_DIGITS = 7;
const MOST_DIGITS = 15;

/** Half a unit in the fourth decimal. */
const FOUR_DECIMALS = 0.000_05;

const CHECKS: Record<string, Check> = {
  univariate: certified(() => ({ method: 'describe', values: 'y' })),
  one_way_anova: certified(() => ({ method: 'anova', values: 'y', groups: 'group' })),
  linear_regression: certified(({ columns }, { model }) => ({
    method: 'regression',
    y: 'y',
    x: columns.filter((name) => name !== 'y'),
    degree: Number(/\^(\d+)$/.exec(model ?? '')?.[1] ?? 1),
  })),
  meta_analysis: checkMetaAnalysis,
  change_point: checkChangePoint,
  forecast: checkForecast,
};

/** Uploads each reference data set, and runs `statistical_analysis` on the document. */
export const statistics: Part = async function* ({ data, start }) {
  const client = await unlimitedTenant(await start());
  const references = JSON.parse(data.text('statistics/expected.json')) as Record<string, Reference>;
  for (const [name, reference] of Object.entries(references)) {
    const lines = data.lines(`statistics/${reference.file}`);
    const [columns = [], ...rows] = lines.map((line) => line.split(','));
    const analyse = async (input: Fields, heldBack = 0) => {
      const shown = lines.slice(0, lines.length - heldBack).join('\n');
      const { document_id } = await data.upload(client, reference.file, shown);
      return (await client.callTool('statistical_analysis', { ...input, document_id })).results[0] ?? {};
    };
    const check = CHECKS[reference.kind];
    if (!check) throw new Error(`Cannot check ${name}, of kind ${reference.kind}`);
    yield await check(`Statistics: ${name}`, { columns, rows, analyse }, reference);
  }
};

function numbersIn(value: unknown): number[] {
  if (typeof value === 'number') return [value];
  return typeof value === 'object' && value ? Object.values(value).flatMap(numbersIn) : [];
}

/** Each expected number beside the computed one of the same name, which is NaN if absent. */
function paired(expected: Fields, computed: Fields): { key: string; wanted: number; error: number }[] {
  return Object.entries(expected).flatMap(([key, value]) => {
    const found = numbersIn(computed[key]);
    return numbersIn(value).map((wanted, index) => ({
      key,
      wanted,
      error: Math.abs((found[index] ?? NaN) - wanted),
    }));
  });
}

function certified(inputFor: (table: Table, reference: Reference) => Fields): Check {
  return async (name, table, reference) => {
    const pairs = paired(reference.expected, await table.analyse(inputFor(table, reference)));
    const digits = Math.min(
      MOST_DIGITS,
      ...pairs.map(({ wanted, error }) => -Math.log10(error / Math.abs(wanted))),
    );
    return {
      name,
      value: `${digits.toFixed(1)} digits, worst of ${pairs.length}`,
      target: `at least ${LEAST_DIGITS}`,
      met: digits >= LEAST_DIGITS,
    };
  };
}

async function checkMetaAnalysis(name: string, table: Table, { expected }: Reference): Promise<Measure> {
  const counts = { events: 'tpos', non_events: 'tneg', control_events: 'cpos', control_non_events: 'cneg' };
  const errors: number[] = [];
  for (const [key, wanted] of Object.entries(expected)) {
    const fields = await table.analyse({
      method: 'meta_analysis',
      measure: key.startsWith('or_') ? 'odds_ratio' : 'risk_ratio',
      model: /reml|dersimonian_laird|mantel_haenszel/.exec(key)?.[0] ?? 'fixed',
      ...counts,
    });
    const studies = fields.studies as { estimate: number; se: number }[];
    const pairs = paired(wanted as Fields, {
      ...fields,
      rr: fields.effect,
      rr_ci: fields.effect_ci,
      rr_prediction_interval: fields.prediction_interval,
      yi: studies.map(({ estimate }) => estimate),
      vi: studies.map(({ se }) => se ** 2),
    });
    // I² is a percentage; four decimals of the share are two of that.
    errors.push(...pairs.map(({ key, error }) => (key === 'i2_percent' ? error / 100 : error)));
  }
  const worst = Math.max(...errors);
  return {
    name,
    value: `${worst.toFixed(6)} off, worst of ${errors.length}`,
    target: 'four decimals',
    met: worst <= FOUR_DECIMALS,
  };
}

async function checkChangePoint(name: string, table: Table, { expected }: Reference): Promise<Measure> {
  const year = String((expected.mean_shift as { last_year_before_change: number }).last_year_before_change);
  const found = String(
    (await table.analyse({ method: 'change_point', values: 'volume', time: 'year' })).last_before,
  );
  return { name, value: `a change after ${found}`, target: `after ${year}`, met: found === year };
}

/** The tool never sees the last year, against which its forecast is scored. */
async function checkForecast(name: string, table: Table, { expected }: Reference): Promise<Measure> {
  const horizon = 12;
  const actual = table.rows.slice(-horizon).map((row) => Number(row[table.columns.indexOf('passengers')]));
  const fields = await table.analyse(
    { method: 'forecast', values: 'passengers', time: 'month', horizon },
    horizon,
  );
  const forecast = fields.forecast as { value: number }[];
  const misses = actual.map((value, step) => Math.abs((forecast[step]?.value ?? NaN) - value) / value);
  const error = (100 * misses.reduce((total, miss) => total + miss)) / horizon;
  const naive = (expected.seasonal_naive_1960 as { mape_percent: number }).mape_percent;
  return {
    name,
    value: `${error.toFixed(2)}% mean error on 1960`,
    target: `under ${(naive / 2).toFixed(1)}%`,
    met: error < naive / 2,
  };
}
