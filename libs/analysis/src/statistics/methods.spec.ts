import fc from 'fast-check';
import { analyse, call, near, refusal } from '../tools.fixture.js';

const first = [5.1, 4.9, 6.2, 5.8, 6.9, 5.4];
const second = [4.1, 4.8, 4.4, 5.9, 3.2, 4.0];
const counts = [
  [12, 5],
  [7, 16],
];
const arms = { events: 12, total: 17, control_events: 7, control_non_events: 16 };
const trials = {
  events: [10, 25, 8, 40],
  total: [100, 120, 90, 300],
  control_events: [20, 22, 30, 45],
  control_total: [100, 110, 95, 310],
};

it.each([
  [
    { method: 'describe', values: first },
    { n: 6.0, mean: 5.716667, sd: 0.746771, q1: 5.175, median: 5.6 },
  ],
  [
    { method: 't_test', groups: [first, second] },
    { t: 2.747764, p: 0.021204, ci: [0.243722, 2.389612] },
  ],
  [
    { method: 't_test', groups: [first, [4, 5, 3]], equal_variance: true },
    { t: 2.935336, p: 0.021858, ci: [0.333768, 3.099565] },
  ],
  [
    { method: 't_test', groups: [first, second], paired: true },
    { t: 2.338753, p: 0.066483, ci: [-0.130515, 2.763848] },
  ],
  [
    { method: 't_test', values: first, mu: 5 },
    { t: 2.350745, p: 0.0655 },
  ],
  [
    { method: 'anova', groups: [first, second, [4, 5, 3]] },
    { f: 5.325408, p: 0.02211 },
  ],
  [
    { method: 'chi_squared', counts, yates: false },
    { chi_squared: 6.319892, p: 0.011939 },
  ],
  [
    { method: 'chi_squared', counts, yates: true },
    { chi_squared: 4.812286, p: 0.028258 },
  ],
  [{ method: 'fisher_exact', counts }, { p: 0.023837 }],
  [
    { method: 'risk_ratio', ...arms },
    { ratio: 2.319328, ci: [1.163477, 4.623454] },
  ],
  [
    { method: 'odds_ratio', ...arms },
    { ratio: 5.485714, ci: [1.393763, 21.591238] },
  ],
  [{ method: 'odds_ratio', ...arms, events: 0 }, { ratio: 0.062857 }],
  [
    { method: 'disproportionality', a: 12, b: 5, c: 7, d: 16 },
    { prr: 2.319328, ror_ci: [1.393763, 21.591238], chi_squared: 4.812286 },
  ],
  [
    { method: 'regression', y: first, x: second.map((value, row) => [value, row]) },
    {
      coefficients: [6.318765, -0.237452, 0.177077],
      standard_errors: [1.943284, 0.397818, 0.192556],
      p: 0.539839,
    },
  ],
  [
    { method: 'regression', y: first, x: second, intercept: false },
    { coefficients: [1.244055], r_squared: 0.935903 },
  ],
  [
    { method: 'meta_analysis', ...trials, model: 'fixed' },
    { estimate: -0.296427, se: 0.135707, q: 10.882984 },
  ],
  [
    { method: 'meta_analysis', ...trials, model: 'dersimonian_laird' },
    { estimate: -0.439471, tau2: 0.212439, i2_percent: 72.434032 },
  ],
  [
    { method: 'meta_analysis', ...trials },
    { tau2: 0.250679, estimate: -0.446323 },
  ],
  [
    { method: 'meta_analysis', ...trials, model: 'mantel_haenszel', measure: 'odds_ratio' },
    { effect: 0.667524, se: 0.156298 },
  ],
  [{ method: 'meta_analysis', ...trials, model: 'mantel_haenszel' }, { effect: 0.711162 }],
  [{ method: 'trend', values: first }, { slope: 0.202857 }],
])('agrees with SciPy and statsmodels on %j', async (input, expected) => {
  expect(await analyse(input)).toMatchObject(near(expected));
});

it('keeps its digits on large values that lie close together', async () => {
  const { sd } = await analyse({ method: 'describe', values: [1e12 + 1, 1e12 + 2, 1e12 + 3] });
  expect(sd).toBe(1);
});

it('gives the coefficients of an exact fit, and no test of them', async () => {
  const x = [0, 1, 2, 3, 4, 5];
  const result = await analyse({
    method: 'regression',
    x,
    y: x.map((at) => 1 + 2 * at + 3 * at ** 2),
    degree: 2,
  });
  expect(result).toMatchObject(near({ coefficients: [1, 2, 3], f: null, p_values: [null, null, null] }));
});

it('pools published ratios on the log scale, and finds no heterogeneity where there is none', async () => {
  const result = await analyse({
    method: 'meta_analysis',
    measure: 'hazard_ratio',
    estimates: [0.5, 0.5],
    lower: [0.25, 0.25],
    upper: [1, 1],
  });
  expect(result).toMatchObject(
    near({ effect_ci: [0.5 / 2 ** Math.SQRT1_2, 0.5 * 2 ** Math.SQRT1_2], tau2: 0 }),
  );
});

it('names a study that it leaves out for having no events', async () => {
  const result = await analyse({
    method: 'meta_analysis',
    ...trials,
    events: [0, 25, 8, 40],
    control_events: [0, 22, 30, 45],
  });
  expect(result.studies).toHaveLength(3);
  expect(result.text).toMatch(/left out .*"row 1"/);
});

it('flags the values outside the fences', async () => {
  const result = await analyse({ method: 'outliers', values: [1, 2, 3, 4, 40] });
  expect(result).toMatchObject({ fences: [-1, 7], outliers: [{ label: 'row 5', value: 40 }] });
});

describe('a series', () => {
  const noise = (step) => (Math.sin(step * step + 1) * 1000) % 1;
  const month = (step) => `${2015 + Math.floor(step / 12)}-${String((step % 12) + 1).padStart(2, '0')}`;
  const level = (step) => 100 * 1.01 ** step * (1 + 0.3 * Math.sin((Math.PI * step) / 6));
  const steps = Array.from({ length: 72 }, (_, step) => step);
  const seasonal = {
    method: 'forecast',
    values: steps.map((step) => level(step) * (1 + noise(step) / 100)),
    time: steps.map(month),
  };

  it('is put in order of time', async () => {
    const result = await analyse({
      method: 'trend',
      values: [6, 5, 4, 3, 2, 1],
      time: ['Q2 2021', '2021-Q1', '2020Q4', 'Jul 2020', '2020-04', 'January 2020'],
    });
    expect(result).toMatchObject(
      near({ slope: 4, per: 'year', direction: 'rising', kendall_s: 15, p: 0.008535 }),
    );
  });

  it.each([
    [['15/04/2024', '15/03/2024', '15/02/2024', '15/01/2024', '15/12/2023', '15/11/2023']],
    [['01/02/2024', '01/01/2024', '01/12/2023', '01/11/2023', '01/10/2023', '01/09/2023']],
    [['Apr-24', 'Mar-24', 'Feb-24', 'Jan-24', 'Dec-23', 'Nov-23']],
    [['6 May 2024', '5 May 2024', '4 May 2024', '3 May 2024', '2 May 2024', '1 May 2024']],
    [['15:00', '14:00', '13:00', '12:00', '11:00', '10:00'].map((clock) => `2024-03-15T${clock}Z`)],
  ])('rises when its newest and greatest value stands first: %j', async (time) => {
    const result = await analyse({ method: 'trend', values: [6, 5, 4, 3, 2, 1], time });
    expect(result).toMatchObject({ per: 'year', direction: 'rising' });
  });

  it('keeps the order of its rows where it cannot tell the times apart', async () => {
    const time = [1, 2, 3, 4, 5, 6].map((hour) => `15/03/2024 ${hour}:00`);
    const result = await analyse({ method: 'trend', values: [6, 5, 4, 3, 2, 1], time });
    expect(result).toMatchObject({ per: 'step', direction: 'falling' });
  });

  it('has its shift found, and none claimed in noise', async () => {
    const values = steps.map((step) => noise(step) + (step < 30 ? 0 : 5));
    expect(await analyse({ method: 'change_point', values, time: steps.map(month) })).toMatchObject({
      last_before: '2017-06',
      p: 0.001,
    });
    expect((await analyse({ method: 'change_point', values: steps.map(noise) })).text).toContain(
      'not significant',
    );
  });

  it('is forecast with its season, inside its intervals, and better than naively', async () => {
    const { forecast, period, scale, back_test } = await analyse(seasonal);
    expect({ period, scale, steps: forecast.length }).toEqual({ period: 12, scale: 'log', steps: 12 });
    for (const {
      step,
      interval: [lower, upper],
    } of forecast) {
      expect(lower).toBeLessThan(level(71 + step));
      expect(upper).toBeGreaterThan(level(71 + step));
      expect(upper / lower).toBeLessThan(1.06);
    }
    expect(back_test.model.mape_percent).toBeLessThan(back_test.naive.mape_percent / 5);
  });

  it('is not forecast across a gap', async () => {
    const gapped = {
      ...seasonal,
      values: seasonal.values.toSpliced(5, 1),
      time: seasonal.time.toSpliced(5, 1),
    };
    await expect(analyse(gapped)).rejects.toMatchObject(refusal('gap after "2015-05"'));
  });

  it('stops being fitted when the call is cancelled', async () => {
    await expect(call('statistical_analysis', seasonal, [], AbortSignal.abort('cancelled'))).rejects.toBe(
      'cancelled',
    );
  });
});

it.each([
  ['at least 2 values', { method: 'describe', values: [] }],
  ['too large', { method: 'describe', values: [1e308, -1e308] }],
  ['document_id', { method: 'describe', values: 'weight' }],
  [
    'do not vary',
    {
      method: 't_test',
      groups: [
        [1.1, 2.1, 3.1],
        [1, 2, 3],
      ],
      paired: true,
    },
  ],
  ['2 groups, not 3', { method: 't_test', groups: [first, first, first] }],
  [
    'do not vary',
    {
      method: 'anova',
      groups: [
        [0.1, 0.1, 0.1],
        [2, 2],
      ],
    },
  ],
  ['equal length', { method: 'regression', y: first, x: [1, 2, 3] }],
  [
    'x2 is a combination',
    { method: 'regression', y: first, x: second.map((value) => [value, 3 * value + 1]) },
  ],
  [
    'all zeros',
    {
      method: 'chi_squared',
      counts: [
        [0, 1],
        [0, 2],
      ],
    },
  ],
  [
    'holds 1.5',
    {
      method: 'fisher_exact',
      counts: [
        [1.5, 1],
        [1, 2],
      ],
    },
  ],
  ['more events', { method: 'risk_ratio', ...arms, events: 18 }],
  ['same outcome', { method: 'risk_ratio', ...arms, events: 0, control_events: 0 }],
  [
    'same cell is zero',
    { method: 'meta_analysis', ...trials, events: [0, 0, 0, 0], model: 'mantel_haenszel' },
  ],
  ['more than once', { method: 'trend', values: [1, 2, 3, 4], time: [1, 2, 2, 3] }],
  ['at least 26', { method: 'forecast', values: [...first, ...second], period: 12 }],
])('refuses, naming the cause: %s', async (cause, input) => {
  await expect(analyse(input)).rejects.toMatchObject(refusal(cause));
});

it('answers any small input with finite numbers or a refusal', () => {
  const list = fc.array(fc.constantFrom(0, 0, 1, 1, 2, 7, 0.1, -3, 1e200), { minLength: 8, maxLength: 8 });
  return fc.assert(
    fc.asyncProperty(list, list, async (x, y) => {
      const inputs = [
        ...['describe', 'trend', 'change_point', 'outliers', 'forecast'].map((method) => ({
          method,
          values: x,
        })),
        ...['t_test', 'anova'].map((method) => ({ method, groups: [x, y] })),
        { method: 'regression', x, y },
        { method: 'meta_analysis', estimates: x, standard_errors: y.map((value) => Math.abs(value) + 0.1) },
      ];
      for (const input of inputs) {
        const { text = '', code = 'invalid_input' } = await analyse(input).catch((error) => ({
          code: error.code ?? error,
        }));
        expect(code).toBe('invalid_input');
        expect(text).not.toMatch(/NaN|Infinity|undefined/);
      }
    }),
    { seed: 1, numRuns: 40 },
  );
});
