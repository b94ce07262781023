import type { DataTable } from '@warrant/contracts';
import { invalid } from '../../local-tool.js';
import { numberedTimeline, rowTimeline, timelineOf, type Timeline } from '../../time/calendar.js';
import { readDate } from '../../time/dates.js';
import { readingsOf } from '../../time/readings.js';
import { listed, quoted } from '../../wording.js';
import { isMissing, isNumber, readFigure } from '../../statistics/data/cells.js';
import { findName } from '../../statistics/data/find-table.js';
import { readSummaryLabel } from '../../statistics/data/summary-labels.js';
import { findSummaryRows } from '../../statistics/data/summary-rows.js';
import { lacking } from './lacking.js';
import { namedIn } from './named-in.js';
import { restoredDates } from './spreadsheet-dates.js';

/** The rows that are observations, each with its time. */
export interface TimedRows extends Timeline {
  rows: string[][];
  /** The columns that the times were read from. */
  columns: number[];
  account: string[];
}

const header = (words: string) => new RegExp(`(?:^|[^\\p{L}])(?:${words})(?:$|[^\\p{L}])`, 'iu');
const YEAR = header('year|yr|fy|jahr|année|año|anno');
const PARTS = [
  { name: header('month|mon|mo|mm|monat|mois|mes'), prefix: '' },
  { name: header('quarter|qtr|q|quartal'), prefix: 'Q' },
  { name: header('week|wk|kw'), prefix: 'W' },
];
const DAY = header('day|dd|tag|jour');
const TIME = header('date|datum|time|t|period|year|quarter|month|week|day|hour|visit|cycle|step');
const RATE = /\bper\b|\//i;
const SAMPLED = 200;

const cellsOf = ({ rows }: DataTable, column: number) => rows.map((row) => row[column]?.trim() ?? '');

/** Whether most of a column's filled cells pass, judged on its first rows. */
export function mostly(cells: string[], passes: (cell: string) => unknown): boolean {
  const filled = cells.filter((cell) => !isMissing(cell)).slice(0, SAMPLED);
  return 2 * filled.filter(passes).length > filled.length;
}

const isDate = (cell: string) => readDate(cell) ?? readDate(cell, true);

/** Sales of 1,990 and 2,015 are no years: unless its name says so, a column of numbers must run in even steps. */
function holdsDates(name: string, cells: string[]): boolean {
  if (!mostly(cells, isDate)) return false;
  if (!mostly(cells, isNumber)) return true;
  const dates = cells.flatMap((cell) => readDate(cell) ?? []);
  const { times } = timelineOf(dates);
  const isNamed = (YEAR.test(name) || TIME.test(name)) && !RATE.test(name);
  return isNamed || times.every((at, row) => Math.abs(at - (times[row - 1] ?? at)) <= 1);
}

/** `wanted` is a column's name. Without a time column, rows keep their order only where `anyOrder` allows. */
export function readTimes(
  table: DataTable,
  wanted: string | undefined,
  goal: string,
  anyOrder: boolean,
): TimedRows {
  const column =
    wanted === undefined ? findTimeColumn(table, goal) : findName('column', table.columns, wanted);
  if (column !== undefined) return datedRows(table, column) ?? undatedRows(table, column);
  if (!anyOrder && table.columns.length > 1) {
    const names = listed(table.columns.map(quoted));
    throw lacking('time_column', `No column holds dates. Give time_column, one of: ${names}.`);
  }
  const labels = table.columns.findIndex((_, index) => {
    const cells = cellsOf(table, index);
    return !mostly(cells, isNumber) && new Set(cells).size === cells.length;
  });
  return undatedRows(table, labels < 0 ? undefined : labels);
}

function findTimeColumn(table: DataTable, goal: string): number | undefined {
  const all = table.columns.map((name, column) => ({ name, column, cells: cellsOf(table, column) }));
  const dated = all.filter(({ name, cells }) => holdsDates(name, cells));
  const axisWords = /\b(?:against|versus|vs|over|by|across|along)\b(.*)/is.exec(goal)?.[1] ?? '';
  const timeLike = all.filter(({ name }) => TIME.test(name) && !RATE.test(name) && !name.includes('('));
  const undated =
    timeLike.length > 0
      ? timeLike.slice(0, 1)
      : namedIn(axisWords, all).filter(({ cells }) => mostly(cells, isNumber));
  // Beside full dates, a column of their years or months adds nothing.
  const variety = ({ cells }: { cells: string[] }) => new Set(cells).size;
  const most = Math.max(...dated.map(variety));
  const finest = dated.length > 0 ? dated.filter((one) => 2 * variety(one) > most) : undated;
  const [only, other] =
    finest.length > 1 && namedIn(goal, finest).length > 0 ? namedIn(goal, finest) : finest;
  if (!other || !only) return all.length > 1 ? only?.column : undefined;
  const labelsOf = ({ column }: { column: number }) => {
    const timed = datedRows(table, column);
    return timed?.times.map((at) => timed.calendar.label(at)).join();
  };
  if (dated.length > 0 && finest.every((one) => labelsOf(one) === labelsOf(only))) return only.column;
  const names = listed(finest.map(({ name }) => quoted(name)));
  throw lacking('time_column', `More than one column could be the time. Give time_column, one of: ${names}.`);
}

/** A date may be spread over columns of its year, its month, quarter or week, and its day. */
function dateCells(table: DataTable, column: number): { columns: number[]; cells: string[] } {
  const find = (test: (name: string, cells: string[]) => boolean) =>
    table.columns.findIndex((name, index) => test(name, cellsOf(table, index)));
  const isYear = (cell: string) => readDate(cell)?.precision === 'year';
  const own = restoredDates(table.columns[column] ?? '', cellsOf(table, column));
  const year = mostly(own, isYear) ? column : find((name, cells) => YEAR.test(name) && mostly(cells, isYear));
  const inYear = (name: string, cell: string) => {
    const prefix = PARTS.find((part) => part.name.test(name))?.prefix;
    return /^\d+$/.test(cell) ? (prefix === undefined ? '?no' : prefix + cell) : cell;
  };
  const isPart = (name: string, cells: string[]) =>
    mostly(
      cells,
      (cell) => !isDate(cell) && !/^\d+[.,]\d/.test(cell) && readDate(`2000 ${inYear(name, cell)}`),
    );
  const parts = table.columns.flatMap((name, index) => (isPart(name, cellsOf(table, index)) ? [index] : []));
  const [part] = parts.sort(
    (left, right) => new Set(cellsOf(table, right)).size - new Set(cellsOf(table, left)).size,
  );
  if (year < 0 || part === undefined || (column !== year && !parts.includes(column)))
    return { columns: [column], cells: own };

  const day = find((name, cells) => DAY.test(name) && mostly(cells, (cell) => /^[0-3]?\d$/.test(cell)));
  let latestYear = '';
  const cells = table.rows.map((row) => {
    // A year is often written only on its first row.
    latestYear = row[year]?.trim() || latestYear;
    const within = row[part]?.trim() ?? '';
    return within && `${latestYear} ${inYear(table.columns[part] ?? '', within)} ${row[day] ?? ''}`.trim();
  });
  return { columns: [year, part, ...(day < 0 ? [] : [day])], cells };
}

function datedRows(table: DataTable, column: number): TimedRows | undefined {
  const { columns, cells } = dateCells(table, column);
  if (!mostly(cells, isDate)) return undefined;
  const from = columns.map((index) => quoted(table.columns[index] ?? '')).join(' and ');
  const all = table.rows.map((row, index) => ({ row, number: index + 1, cell: cells[index] ?? '' }));
  const dated = all.filter(({ cell }) => isDate(cell));
  const others = all.filter(({ cell, row }) => !isDate(cell) && row.some(isNumber));
  const unread = others.find(({ cell, row }) => !isMissing(cell) && !row.some(readSummaryLabel));
  if (unread)
    throw invalid(`Data row ${unread.number} of ${from} holds ${quoted(unread.cell)}, which is not a date.`);

  const [best, other] = readingsOf(dated.map(({ cell }) => cell));
  if (!best) throw invalid(`Some dates in ${from} have the day first, and others the month.`);
  const precisions = new Set(best.dates.map(({ precision }) => precision));
  if (precisions.size > 1 && (precisions.has('year') || precisions.has('quarter')))
    throw invalid(`The times in ${from} mix periods of different lengths: ${[...precisions].join(' and ')}.`);
  const labelIn = ({ calendar, times }: Timeline, index: number) => calendar.label(times[index] ?? 0);
  const doubtful = other ? dated.findIndex((_, index) => labelIn(best, index) !== labelIn(other, index)) : -1;
  const account = [
    `The times are from ${from}.`,
    ...(doubtful < 0
      ? []
      : [
          `The date ${quoted(dated[doubtful]?.cell ?? '')} was read as ${labelIn(best, doubtful)}, and the others likewise.`,
        ]),
    ...leftOut(others.map(({ number }) => number)),
  ];
  return { calendar: best.calendar, times: best.times, rows: dated.map(({ row }) => row), columns, account };
}

function undatedRows(table: DataTable, column: number | undefined): TimedRows {
  const summaries = new Set(findSummaryRows(table.rows));
  const rows = table.rows.filter((_, index) => !summaries.has(index + 1));
  const name = table.columns[column ?? -1] ?? '';
  const cells = rows.map((row, index) => row[column ?? -1]?.trim() || `row ${index + 1}`);
  const numbers = cells.flatMap((cell) => readFigure(cell)?.value ?? []);
  const isNumbered = numbers.length === cells.length;
  return {
    ...(isNumbered ? numberedTimeline(name, numbers) : rowTimeline(cells)),
    rows,
    columns: column === undefined ? [] : [column],
    account: [
      isNumbered
        ? `The times are from ${quoted(name)}.`
        : 'The rows have no dates, so they were taken in the order in which they stand, as evenly spaced.',
      ...leftOut([...summaries]),
    ],
  };
}

const leftOut = (rows: number[]): string[] =>
  rows.length > 0 ? [`Data rows left out as totals or for having no time: ${listed(rows)}.`] : [];
