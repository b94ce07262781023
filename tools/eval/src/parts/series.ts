import type { Report } from '@warrant/contracts';
import { runMission } from '@warrant/testing';
import { allOf, unlimitedTenant, type Part } from '../part.js';

/** What is read of `expected.json`. */
interface References {
  nile: {
    expected: {
      mean_shift: { last_year_before_change: number };
      segment_means: { before: number; after: number };
    };
  };
  airpassengers: {
    expected: {
      airline_model: { ma1: number; sma1: number };
      airline_forecast_1961: { log_values: number[] };
      seasonal_naive_1960: { mape_percent: number };
    };
  };
}

type Univariate = Record<string, { file: string; kind: string; expected: Record<string, number> }>;

/** Whether a report states a number, to all the digits that it shows, and to about four at least. */
function states({ claims }: Report, wanted: number): boolean {
  const figures = claims.flatMap(({ kind, text }) =>
    kind === 'computed' ? (text.match(/-?\d+(?:\.\d+)?/g) ?? []) : [],
  );
  return figures.some((figure) => {
    const rounding = 0.51 / 10 ** (figure.split('.')[1]?.length ?? 0);
    return Math.abs(Number(figure) - wanted) <= Math.min(rounding, 0.0005 * Math.abs(wanted));
  });
}

const unstated = (report: Report, wanted: number[]) =>
  wanted.flatMap((one) => (states(report, one) ? [] : String(one)));

/** Runs the missions on series as a user would, with only a goal and a file, and reads the answers off their reports. */
export const series: Part = async function* ({ data, start }) {
  const client = await unlimitedTenant(await start());
  const references = JSON.parse(data.text('statistics/expected.json')) as References & Univariate;
  const reportOn = async (file: string, mission: string, goal: string) => {
    const { document_id } = await data.upload(client, file, data.text(`statistics/${file}`));
    return client.report(
      (await runMission(client, { goal, mission, document_ids: [document_id] })).session_id,
    );
  };

  const { mean_shift, segment_means } = references.nile.expected;
  for (const mission of ['anomaly_detection', 'trend_analysis']) {
    const report = await reportOn('nile.csv', mission, 'Has the flow of the Nile changed?');
    const shift = `After ${mean_shift.last_year_before_change},`;
    yield allOf(`Series: ${mission} on the Nile`, 3, [
      ...(report.claims.some(({ text }) => text.startsWith(shift)) ? [] : [shift]),
      ...unstated(report, [segment_means.before, segment_means.after]),
    ]);
  }

  const { airline_model, airline_forecast_1961, seasonal_naive_1960 } = references.airpassengers.expected;
  const published = [
    airline_model.ma1,
    airline_model.sma1,
    seasonal_naive_1960.mape_percent,
    ...airline_forecast_1961.log_values.map(Math.exp),
  ];
  const forecast = await reportOn(
    'airpassengers.csv',
    'forecast',
    'Forecast passengers for the next 12 months',
  );
  yield allOf('Series: forecast of airline passengers', published.length, unstated(forecast, published));

  const { sections } = await reportOn('airpassengers.csv', 'anomaly_detection', 'Find unusual months');
  const flagged = sections
    .filter(({ section_id }) => section_id === 'anomalies')
    .flatMap(({ blocks }) => blocks.flatMap((block) => (block.type === 'table' ? block.rows : [])));
  yield {
    name: 'Series: summer peaks taken for anomalies',
    value: String(flagged.length),
    target: '0',
    met: flagged.length === 0,
  };

  for (const [name, { file, kind, expected }] of Object.entries<Univariate[string]>(
    references as Univariate,
  )) {
    if (kind !== 'univariate') continue;
    const certified = Object.values(expected);
    yield allOf(
      `Series: ${name}`,
      certified.length,
      unstated(await reportOn(file, 'anomaly_detection', 'Find outliers'), certified),
    );
  }
};
