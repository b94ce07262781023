import fc from 'fast-check';
import { planSeries } from '../../index.js';
import { DAY_MS, readDate } from '../../time/dates.js';
import { refusal } from '../../tools.fixture.js';
import { tableOf, two } from '../series.fixture.js';
import { seriesOfTable } from './table-series.js';

const NAMES = 'Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec'.split(' ');
const GERMAN = 'Januar Februar März April Mai Juni Juli August September Oktober November Dezember'.split(
  ' ',
);
const DATA = Array.from({ length: 36 }, (_, at) => ({
  y: 1999 + Math.floor(at / 12),
  m: (at % 12) + 1,
  v: 940 + 7 * at,
}));
const CLEAN = DATA.map(({ y, m, v }) => [`${y}-${two(m)}`, v]);

function read(columns, rows, choice = {}) {
  const { series } = seriesOfTable(
    tableOf(
      columns,
      rows.map((row) => row.map(String)),
    ),
    choice,
  );
  return series.map(({ calendar, points }) => points.map(({ at, value }) => [calendar.label(at), value]));
}

describe('a table as it was saved', () => {
  it.each([
    ({ y, m }) => `${m}/1/${y}`,
    ({ y, m }) => `01.${two(m)}.${y}`,
    ({ y, m }) => `${new Date(Date.UTC(y, m, 0)).getUTCDate()}/${m}/${two(y % 100)}`,
    ({ y, m }) => `${NAMES[m - 1]}-${two(y % 100)}`,
    ({ y, m }) => `${GERMAN[m - 1]} ${y}`,
    ({ y, m }) => `${NAMES[m - 1]} 15th, ${y}`,
    ({ y, m }) => `${y}-${two(m)}-01 00:00:00`,
    ({ y, m }) => `${y}-${two(m)}-01T00:00:00.000Z`,
    ({ y, m }) => `${y}${two(m)}`,
    ({ y, m }) => Date.UTC(y, m - 1) / DAY_MS + 25_569,
    ({ y, m }) => Number(`${y}.${two(m)}`),
    ({ y, m }) => `${y}M${two(m)}`,
    ({ y, m }) => `${y}.${two(m)}`,
    ({ y, m }) => `${two(m)}/${y}`,
    ({ y, m }) => Number((y + (m - 1) / 12).toFixed(4)),
  ])('reads dates spelt as %s', (spell) => {
    expect(
      read(
        ['period', 'n'],
        DATA.map((one) => [spell(one), one.v]),
      ),
    ).toEqual([CLEAN]);
  });

  it.each([
    ['the newest first', ['when', 'n'], CLEAN.toReversed()],
    [
      'the values first, and row numbers',
      ['Column 1', 'n', 'when'],
      CLEAN.map(([time, v], row) => [row + 1, v, time]),
    ],
    [
      'totals and empty rows',
      ['when', 'n'],
      [...CLEAN.toSpliced(12, 0, ['Total 1999', 9], ['', '']), ['Average', 5], ['', 99]],
    ],
    ['commas between thousands', ['when', 'n'], CLEAN.map(([time, v]) => [time, v.toLocaleString('en')])],
    ['points between thousands', ['when', 'n'], CLEAN.map(([time, v]) => [time, v.toLocaleString('de')])],
    ['year and month apart', ['Month', 'Year', 'n'], DATA.map(({ y, m, v }) => [m, y, v])],
    [
      'the year only once',
      ['Jahr', 'Name', 'n'],
      DATA.map(({ y, m, v }) => [m === 1 ? y : '', NAMES[m - 1], v]),
    ],
    ['a year beside the date', ['Year', 'Date', 'n'], DATA.map(({ y, m, v }) => [y, `${y}-${two(m)}-01`, v])],
    [
      'a row a year',
      ['Year', ...NAMES],
      [0, 12, 24].map((at) => [DATA[at].y, ...DATA.slice(at, at + 12).map(({ v }) => v)]),
    ],
    ['a column a month', ['Measure', ...CLEAN.map(([time]) => time)], [['n', ...DATA.map(({ v }) => v)]]],
  ])('reads %s', (_, columns, rows) => {
    expect(read(columns, rows)).toEqual([CLEAN]);
  });

  it.each([
    [
      ['Q4 2019', 'Q1 2020', 'Q2 2020'],
      ['2019-Q4', '2020-Q1', '2020-Q2'],
    ],
    [
      ['FY2019', 'FY2020', 'FY2021'],
      ['2019', '2020', '2021'],
    ],
    [
      ['2020-W52', '2020-W53', '2021-W01'],
      ['2020-12-21', '2020-12-28', '2021-01-04'],
    ],
    [
      ['2020-01-31', '2020-02-01'],
      ['2020-01-31', '2020-02-01'],
    ],
  ])('names the periods %j', (cells, labels) => {
    expect(
      read(
        ['when', 'n'],
        cells.map((cell) => [cell, 1]),
      )[0].map(([label]) => label),
    ).toEqual(labels);
  });

  it('takes no values that look like years for the time', () => {
    const rows = [2015, 1990, 2044, 2001].map((sales, at) => [sales, 2018 + at]);
    expect(read(['sales per year', 'Year'], rows)[0][1]).toEqual(['2019', 1990]);
  });

  it('gives each group of a long table its own series', () => {
    const rows = CLEAN.flatMap(([time, v]) => [
      [time, 'North', v],
      [time, 'South', 1],
    ]);
    expect(read(['when', 'Region', 'Sales'], rows, { goal: 'Sales in the north' })).toEqual([CLEAN]);
    expect(read(['when', 'Region', 'Sales'], rows, { all: true })).toHaveLength(2);
  });

  it.each([
    ['"1999-13", which is not a date', CLEAN.with(3, ['1999-13', 1])],
    ['1999-01 has more than one row', [CLEAN[0], ...CLEAN]],
    ['"<5", which is not a number', CLEAN.with(3, ['1999-04', '<5'])],
  ])('refuses, naming the cause: %s', (cause, rows) => {
    expect(() => read(['when', 'n'], rows)).toThrow(expect.objectContaining(refusal(cause)));
  });
});

describe('the columns of a goal', () => {
  const columns = ['Month', 'Events', 'Serious events', 'Net revenue (USD)', 'unitsSold'];
  const table = tableOf(
    columns,
    CLEAN.map(([time]) => [time, '1', '2', '3', '4']),
  );
  const plan = (goal, tables = [table], more = {}) =>
    planSeries(tables, { analysis: 'trend', goal, ...more });
  const lacks = (name) => expect.objectContaining({ facts: { missing: [name] } });

  it.each([
    ['Are serious events rising?', ['Serious events']],
    ['Is each event counted?', ['Events']],
    ['The trend in revenue', ['Net revenue (USD)']],
    ['Units sold and net revenue', ['Net revenue (USD)', 'unitsSold']],
    ['Events and revenue', ['Events', 'Net revenue (USD)']],
  ])('are those that "%s" names', (goal, value_columns) => {
    expect(plan(goal)).toEqual({ table: 1, time_column: 'Month', value_columns });
  });

  it('give way to those that are given', () => {
    expect(plan('Revenue', [table], { value_columns: ['events'] }).value_columns).toEqual(['Events']);
  });

  it('are asked for when there is a choice', () => {
    const sites = tableOf(
      ['Site', 'n'],
      [...'abcde'].map((site) => [site, '1']),
    );
    expect(() => plan('What is the trend?')).toThrow(lacks('value_columns'));
    expect(() => plan('What is the trend?', [sites])).toThrow(lacks('time_column'));
    expect(() => plan('Events', [table, table])).toThrow(lacks('table'));
    expect(plan('Events', [sites, table]).table).toBe(2);
  });
});

it('reads back any day in the common spellings, and never fails on other text', () => {
  fc.assert(
    fc.property(fc.nat(30_000), fc.string({ unit: 'binary' }), (days, text) => {
      const date = new Date(days * DAY_MS);
      const expected = {
        precision: 'day',
        year: date.getUTCFullYear(),
        month: date.getUTCMonth() + 1,
        day: date.getUTCDate(),
      };
      for (const [locale, dateStyle] of [
        ['en-US', 'full'],
        ['en-GB', 'medium'],
        ['de', 'medium'],
        ['fr', 'long'],
        ['sv', 'short'],
      ])
        expect(readDate(date.toLocaleDateString(locale, { dateStyle, timeZone: 'UTC' }), true)).toEqual(
          expected,
        );
      readDate(text);
    }),
    { seed: 1, numRuns: 60 },
  );
});
