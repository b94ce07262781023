import { checkClaim, snapshot } from '@warrant/evidence';
import fc from 'fast-check';
import { analyseTable, call, near, refusal } from '../tools.fixture.js';

const describeCells = (cells, more = {}) =>
  analyseTable(
    { method: 'describe', values: 'body_weight', ...more },
    ['Id', ' Body Weight'],
    ...cells.map((cell) => ['x', cell]),
  );

it.each([
  [['1,5', '2,25'], 1.5, 2.25],
  [['1,234', '2,5'], 1.234, 2.5],
  [['1,234', '2.5'], 2.5, 1234],
  [['1.234', '2.000,5'], 1234, 2000.5],
  [['1,234', '1,000,000'], 1234, 1e6],
  [['0,125', '1,234'], 0.125, 1.234],
  [['1.234', '2.345', '3'], 1.234, 3],
  [['1\u00a0234,5', "2'000"], 1234.5, 2000],
  [['−2·5', '+.5', '1E3'], -2.5, 1000],
  [['12 %', '7.5%'], 7.5, 12],
])('reads %j as running from %d to %d', async (cells, min, max) => {
  expect(await describeCells(cells)).toMatchObject({ min, max });
});

it('reads back any number as English, German, French or Swiss writers type it', () =>
  fc.assert(
    fc.asyncProperty(
      fc.integer({ min: -1e9, max: 1e9 }),
      fc.constantFrom('en', 'en-IN', 'de', 'fr', 'de-CH'),
      async (thousandths, locale) => {
        const values = [thousandths / 1000, 0.5];
        const { min, max } = await describeCells(values.map((value) => value.toLocaleString(locale)));
        expect([min, max]).toEqual(values.sort((left, right) => left - right));
      },
    ),
    { seed: 1 },
  ));

it.each([
  [['12', '1,234'], 'Data row 2 of column "Body Weight" holds "1,234", which could be 1234 or 1.234'],
  [['987', '1.234'], 'holds "1.234", which could be'],
  [['1,5', '2.5', '1,234'], 'holds "1,234", which could be'],
  [['1', '<0.5'], 'holds "<0.5", which is not a number'],
  [['1', '1.2.2020'], 'is not a number'],
  [['70 kg', '150 lb'], 'not in the same unit'],
])('stops at %j', async (cells, cause) => {
  await expect(describeCells(cells)).rejects.toMatchObject(refusal(cause));
});

it('takes the decimal mark from the caller, and doubts a point where other columns use commas', async () => {
  expect((await describeCells(['12', '1,234'], { decimal: '.' })).max).toBe(1234);
  const mixed = analyseTable(
    { method: 'describe', values: 'a' },
    ['a', 'b'],
    ['1.200', '0,5'],
    ['2.400', '1'],
  );
  await expect(mixed).rejects.toMatchObject(refusal('could be'));
});

it('leaves out missing values and a total, and says so', async () => {
  const rows = [['a', '1'], ['b', ''], ['c', 'NA'], ['d'], ['e', '3'], ['Total', '4']];
  const { n, mean, text } = await analyseTable(
    { method: 'describe', values: 'dose' },
    ['id', 'dose'],
    ...rows,
  );
  expect([n, mean]).toEqual([2, 2]);
  expect(text).toContain('left out 3 of 5 rows for a missing value in "dose"');
  expect(text).toContain('left out 1 summary row');
});

it('keeps pairs together when a value is missing', async () => {
  const rows = [
    ['1', '3'],
    ['2', ''],
    ['n/a', '9'],
    ['4', '9'],
    ['5', '11'],
  ];
  const result = await analyseTable({ method: 'regression', y: 'y', x: ['x'] }, ['x', 'y'], ...rows);
  expect(result).toMatchObject(near({ n: 3, coefficients: [1, 2] }));
});

it('groups and cross-tabulates by label, in any case', async () => {
  const table = [
    ['arm', 'value', 'test'],
    ['Drug', '1', '+'],
    ['drug ', '3', '-'],
    ['None', '5', '-'],
    ['none', '7', '-'],
  ];
  expect((await analyseTable({ method: 'anova', groups: 'arm', values: 'value' }, ...table)).f).toBe(8);
  expect((await analyseTable({ method: 'fisher_exact', factors: ['arm', 'test'] }, ...table)).text).toContain(
    '1, 1; 0, 2',
  );
});

it('names the tables and columns that there are', async () => {
  const tables = ['Doses', 'Weights'].map((name) => ({
    name,
    columns: ['v'],
    rows: [['1'], [String(name.length)]],
  }));
  const run = (input) =>
    call(
      'statistical_analysis',
      { method: 'describe', document_id: 'upload', values: 'v', ...input },
      tables,
    );
  expect([(await run({ table: 'weights' })).max, (await run({ table: 1 })).max]).toEqual([7, 5]);
  await expect(run({})).rejects.toMatchObject(refusal('"Doses", "Weights"'));
  await expect(run({ table: 1, values: 'w' })).rejects.toMatchObject(refusal('The columns are: "v"'));
});

it.each([[['arm', 'w', 'arm (2)', 'w (2)']], [['arm', 'w', 'arm', 'w']]])(
  'refuses a name that two of %j share, and lets each be chosen',
  async (columns) => {
    const run = (values) =>
      analyseTable({ method: 'describe', values }, columns, ['A', '1', 'B', '10'], ['A', '2', 'B', '20']);
    await expect(run('w')).rejects.toMatchObject(refusal('they go by "w (1)", "w (2)"'));
    await expect(run('W')).rejects.toMatchObject(refusal('they go by "w (1)", "w (2)"'));
    expect(await run('w (1)')).toMatchObject({ mean: 1.5, text: expect.stringContaining('"w (1)"') });
    expect((await run('W (2)')).mean).toBe(15);
  },
);

it('gives one source a row, which a computed claim can cite', async () => {
  const input = {
    method: 'risk_ratio',
    events: 'e',
    total: 'n',
    control_events: 'ce',
    control_total: 'cn',
    labels: 'event',
  };
  const { findings } = await analyseTable(
    input,
    ['event', 'e', 'n', 'ce', 'cn'],
    ['Rash', '10', '100', '20', '100'],
    ['Cough', '1', '9', '2', '9'],
  );
  const sources = [
    { source_id: 'S1', tool: 'statistical_analysis', snapshot: snapshot(findings[0].source), matches: [] },
  ];
  const holds = (text) => checkClaim({ text, kind: 'computed', evidence: ['S1.1'] }, sources).ok;
  expect(findings).toHaveLength(2);
  expect(holds('The risk ratio for rash is 0.5 (95% CI 0.2466 to 1.014).')).toBe(true);
  expect(holds('The risk ratio for rash is 0.7.')).toBe(false);
});
