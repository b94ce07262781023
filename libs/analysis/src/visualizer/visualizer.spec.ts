import { call, refusal } from '../tools.fixture.js';

const label = '<b>"A" & \\"B';
const draw = (input) => call('visualizer', { title: 'Title', ...input });
const study = { label, effect: 0.8, effect_ci: [0.6, 0.998] };

it.each([
  [{ chart: 'bar', value_title: label, bars: [{ label, value: -2.5, series: label }] }, '-2.5'],
  [
    { chart: 'line', points: ['2019', '2021-06'].map((x, y) => ({ x, y, series: label, interval: [0, 2] })) },
    '2020',
  ],
  [{ chart: 'timeline', events: [{ label, date: '2020-06', end: '2021' }] }, '2020-06 to 2021'],
  [{ chart: 'forest', measure: 'risk_ratio', studies: [study], pooled: study }, '0.80 (0.60 to 0.998)'],
  [{ chart: 'risk_matrix', risks: [{ label, likelihood: 2, impact: 5 }] }, 'Likelihood'],
])('draws %j with its text as text', async (input, shown) => {
  const { svg } = await draw(input);
  expect(svg).toMatch(/^<svg /);
  expect(svg).toContain(`>${shown}</text>`);
  expect(svg).toContain('&lt;b&gt;"A" &amp; \\"B</text>');
  expect(svg).not.toMatch(/<b>|NaN|href/);
});

it.each([
  ['url', { chart: 'bar', bars: [{ label, value: 1 }], url: 'data.json' }],
  ['more than one value', { chart: 'bar', bars: [1, 2].map((value) => ({ label, value })) }],
  ['every x', { chart: 'line', points: [1, '2020'].map((x) => ({ x, y: 1 })) }],
  ['ends before', { chart: 'timeline', events: [{ label, date: '2020', end: '2019' }] }],
  ['above 0', { chart: 'forest', measure: 'odds_ratio', studies: [{ ...study, effect_ci: [0, 1] }] }],
])('refuses, naming the cause: %s', async (cause, input) => {
  await expect(draw(input)).rejects.toMatchObject(refusal(cause));
});
