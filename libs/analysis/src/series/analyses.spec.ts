import fc from 'fast-check';
import { drawChart, horizonIn } from '../index.js';
import { refusal } from '../tools.fixture.js';
import { analyse, monthly, monthOf, season } from './series.fixture.js';

const seasonal = (at, error) => 200 + 2 * at + 40 * season(at) + 3 * error;
const periodsOf = ({ statistics }) => statistics.anomalies.map(({ period }) => period).sort();

describe('anomalies', () => {
  it.each([
    ['a trend and a season', seasonal],
    [
      'swings that grow with the level',
      (at, error) => 50 * 1.03 ** at * (1 + 0.3 * season(at) + 0.02 * error),
    ],
    ['a peak every December', (at, error) => 100 + (at % 12 === 11 ? 60 : 0) + 3 * error],
    ['a rise and a fall', (at, error) => 500 - (at - 36) ** 2 / 4 + 3 * error],
    ['no variation at all', () => 7],
  ])('finds none in %s', async (_, valueAt) => {
    const { statistics } = await analyse('anomalies', monthly(72, valueAt));
    expect(statistics).toMatchObject({ anomalies: [], shifts: [] });
  });

  it("finds values that are odd for their time, though well inside the series' range", async () => {
    const odd = { 21: 40, 39: -40, 40: -35, 71: 30 };
    const result = await analyse(
      'anomalies',
      monthly(72, (at, error) => seasonal(at, error) + (odd[at] ?? 0)),
    );
    expect(periodsOf(result)).toEqual([21, 39, 40, 71].map(monthOf));
    expect(result.charts.Anomalies.points.filter(({ flagged }) => flagged)).toHaveLength(4);
  });

  it('judges a zero by a pattern that grows by percentages', async () => {
    const valueAt = (at, error) => (at === 50 ? 0 : 50 * 1.04 ** at * (1 + 0.03 * error));
    expect(periodsOf(await analyse('anomalies', monthly(72, valueAt)))).toEqual([monthOf(50)]);
  });

  it('flags a cluster among rare events, and not the single ones', async () => {
    const rows = monthly(48, (at) => (at === 30 ? 12 : Number(at % 7 === 3)));
    expect(periodsOf(await analyse('anomalies', rows))).toEqual([monthOf(30)]);
  });

  it('calls a new level a shift, and none of its values an anomaly', async () => {
    const { statistics } = await analyse(
      'anomalies',
      monthly(72, (at, error) => seasonal(at, error) + (at >= 45 ? 30 : 0)),
    );
    expect(statistics).toMatchObject({ anomalies: [], shifts: [{ first_after: monthOf(45) }] });
  });
});

describe('a trend', () => {
  it('is measured by the year, apart from the season', async () => {
    const { statistics, text } = await analyse(
      'trend',
      monthly(30, (at) => 500 - 2 * at + 40 * season(at)),
    );
    expect(statistics).toMatchObject({ slope: expect.closeTo(-24, 1), direction: 'falling', season: 12 });
    expect(text).toMatch(/fell on average by 24 per year.*peaks in April.*lowest in October/s);
  });

  it('is not found in noise', async () => {
    expect(
      (
        await analyse(
          'trend',
          monthly(60, (_, error) => 100 + error),
        )
      ).statistics.direction,
    ).toBe('none');
  });
});

describe('a forecast', () => {
  it('follows the trend and the season, across a missing month, and beats a naive one', async () => {
    const { statistics } = await analyse('forecast', monthly(72, seasonal).toSpliced(30, 1), {
      horizon: '2 years',
    });
    expect(statistics.forecast.map(({ period }) => period)).toEqual(
      Array.from({ length: 24 }, (_, step) => monthOf(72 + step)),
    );
    statistics.forecast.forEach(({ interval: [lower, upper] }, step) => {
      expect([lower < seasonal(72 + step, 0), seasonal(72 + step, 0) < upper, upper - lower < 40]).toEqual([
        true,
        true,
        true,
      ]);
    });
    expect(statistics.back_test.model.mae).toBeLessThan(statistics.back_test.naive.mae / 3);
  });

  it('takes no count below zero', async () => {
    const { statistics } = await analyse(
      'forecast',
      monthly(20, (at, error) => Math.max(0, 95 - 5 * at + error)),
    );
    expect(statistics.forecast.at(-1)).toMatchObject({ value: 0, interval: [0, 0] });
  });

  it.each([
    ['Forecast sales for the next 24 months', 24],
    ['Where will sales be over the coming two years?', 24],
    ['An eighteen-month outlook', 18],
    ['Sales over the next 18-24 months', 24],
    ['Sales over the next two to three years', 36],
    ['Sales for the next year and a half', 18],
    ['Sales for the next two and a half years', 30],
    ['Project twenty-four months ahead from the last 36 months', 24],
    ['Use the last 3 years to predict next quarter', 3],
    ['From 2010 data, forecast through 2014', 24],
    ['Sales until June 2013', 6],
    ['Forecast to Q3 2013', 9],
    ['Forecast from the sales of 2011', 12],
    ['Forecast sales', 12],
  ])('reads its horizon from "%s"', async (goal, steps) => {
    const { statistics } = await analyse('forecast', monthly(36, seasonal), { horizon: horizonIn(goal) });
    expect(statistics.forecast).toHaveLength(steps);
  });

  it.each([
    ['at most 120 months', monthly(36, seasonal), { horizon: '11 years' }],
    ['at least 8 values', monthly(5, seasonal), {}],
    ['too many gaps', monthly(60, seasonal).toSpliced(10, 25), {}],
  ])('refuses, naming the cause: %s', async (cause, rows, more) => {
    await expect(analyse('forecast', rows, more)).rejects.toMatchObject(refusal(cause));
  });
});

it.each([
  [0, 'within'],
  [30, 'above'],
  [-30, 'below'],
])('judges a latest value that is %d off its seasonal peak as %s', async (off, status) => {
  const rows = monthly(52, (at, error) => seasonal(at, at === 51 ? 0 : error) + (at === 51 ? off : 0));
  expect((await analyse('latest', rows)).statistics).toMatchObject({
    status,
    previous: Number(rows[50][1]),
    year_earlier: Number(rows[39][1]),
  });
});

it('gives real numbers and a chart that can be drawn for any series, or refuses it', async () => {
  const value = fc.oneof(
    fc.constantFrom(0, 1, 1e9, -3),
    fc.double({ min: -1e6, max: 1e6, noNaN: true }),
    fc.nat(5),
  );
  const values = fc.oneof(
    fc.array(value, { minLength: 2, maxLength: 30, size: 'max' }),
    value.map((one) => Array(26).fill(one)),
  );
  await fc.assert(
    fc.asyncProperty(
      fc.constantFrom('anomalies', 'trend', 'forecast', 'latest'),
      values,
      async (analysis, all) => {
        const rows = all.map((one, at) => [monthOf(at), one.toFixed(4)]);
        const result = await analyse(analysis, rows).catch((error) =>
          expect(error).toMatchObject(refusal('at least')),
        );
        expect(result?.text ?? '').not.toMatch(/NaN|Infinity|undefined/);
        for (const chart of Object.values(result?.charts ?? {}))
          expect((await drawChart(chart)).svg).not.toContain('NaN');
      },
    ),
    { seed: 1, numRuns: 30 },
  );
});
