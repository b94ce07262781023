import type { DataTable } from '@warrant/contracts';
import { invalid } from '../../local-tool.js';
import {
  isMissing,
  isNumber,
  readNumbers,
  showsDecimalComma,
  type DecimalMark,
} from '../../statistics/data/cells.js';
import { MOST_CELLS } from '../../statistics/data/dataset.js';
import { distinctNames, findName, nameKey } from '../../statistics/data/find-table.js';
import { variance } from '../../statistics/maths/moments.js';
import { listed, quoted } from '../../wording.js';
import { isEvenlyTimed, MOST_POINTS, MOST_SERIES, type Series } from '../series.js';
import { lacking } from './lacking.js';
import { withTimeInRows } from './layout.js';
import { namedIn } from './named-in.js';
import { mostly, readTimes, type TimedRows } from './time-column.js';

const MOST_COLUMNS = 200;
const MOST_GROUPS = 100;
const COUNTER =
  /^(?:column \d+|unnamed.*|rownames?|#|no\.?|nr\.?|row|index|obs|id|.*[ _]id|year|quarter|month|week|day)$/i;

export interface SeriesChoice {
  time_column?: string;
  value_columns?: string[];
  decimal?: DecimalMark;
  /** Its words choose among the columns that were not given. */
  goal?: string;
  /** Where the goal names no series, all are meant. */
  all?: boolean;
  /** Rows need not have a time. */
  anyOrder?: boolean;
  /** How many series one report can hold. */
  most?: number;
}

/** A column, or its rows that belong to one group. */
interface Candidate {
  name: string;
  column: number;
  rows: number[];
}

/** The series that a request means, from a table as it was saved. Refuses rather than guess between two. */
export function seriesOfTable(saved: DataTable, choice: SeriesChoice) {
  if (saved.rows.length * saved.columns.length > MOST_CELLS)
    throw invalid(`A table of series may have at most ${MOST_CELLS} cells.`);
  const table = withTimeInRows(saved);
  if (table.columns.length > MOST_COLUMNS)
    throw invalid(`A table of series may have at most ${MOST_COLUMNS} columns.`);
  const timed = readTimes(table, choice.time_column, choice.goal ?? '', choice.anyOrder ?? false);
  const chosen = choose(candidatesIn(table, timed, choice.value_columns ?? []), table, choice);
  return {
    time_column: table.columns[timed.columns[0] ?? -1],
    value_columns: chosen.map(({ name }) => name),
    series: chosen.map((candidate) => readCandidate(candidate, table, timed, choice.decimal)),
  };
}

function candidatesIn(table: DataTable, timed: TimedRows, wanted: string[]): Candidate[] {
  const columns = distinctNames(table.columns)
    .map((name, column) => ({ name, column, cells: timed.rows.map((row) => row[column]?.trim() ?? '') }))
    .filter(({ column }) => !timed.columns.includes(column));
  const isWanted = (name: string) => wanted.some((one) => nameKey(one) === nameKey(name));
  const numeric = columns.filter(
    ({ name, cells }) => mostly(cells, isNumber) && (!COUNTER.test(name) || isWanted(name)),
  );
  if (numeric.length === 0)
    throw lacking('value_columns', `The table ${quoted(table.name)} has no column of numbers to analyse.`);

  const everyRow = timed.times.map((_, row) => row);
  const isOnceEach = (keys: unknown[]) => new Set(keys).size === keys.length;
  // Measurements against a continuous quantity may be repeated.
  if (isOnceEach(timed.times) || !timed.times.every(Number.isInteger))
    return numeric.map(({ name, column }) => ({ name, column, rows: everyRow }));

  const groups = columns.find(
    (one) =>
      !numeric.includes(one) &&
      new Set(one.cells).size <= Math.min(MOST_GROUPS, one.cells.length / 2) &&
      isOnceEach(one.cells.map((cell, row) => `${timed.times[row] ?? ''} ${cell}`)),
  );
  if (!groups) {
    const repeated = timed.times
      .toSorted((left, right) => left - right)
      .find((at, row, all) => at === all[row + 1]);
    throw invalid(
      `The time ${timed.calendar.label(repeated ?? 0)} has more than one row, and no column tells them apart. Give one row for each period.`,
    );
  }
  return [...new Set(groups.cells)].flatMap((group) => {
    const rows = everyRow.filter((row) => groups.cells[row] === group);
    return numeric.map(({ name, column }) => ({
      name: numeric.length > 1 ? `${group}: ${name}` : `${group} (${name})`,
      column,
      rows,
    }));
  });
}

function choose(
  candidates: Candidate[],
  table: DataTable,
  { value_columns, goal = '', all, most = MOST_SERIES }: SeriesChoice,
): Candidate[] {
  const names = candidates.map(({ name }) => name);
  const given = value_columns?.flatMap((wanted) => {
    const ofColumn = candidates.filter(({ name, column }) =>
      [table.columns[column] ?? '', name.replace(/ \(.*/s, '')].map(nameKey).includes(nameKey(wanted)),
    );
    return ofColumn.length > 0 && !names.includes(wanted)
      ? ofColumn
      : (candidates[findName('column', names, wanted)] ?? []);
  });
  const named = given ?? namedIn(goal, candidates);
  const chosen = named.length > 0 ? [...new Set(named)] : all || candidates.length === 1 ? candidates : [];
  if (chosen.length > 0 && chosen.length <= most) return chosen;
  const why =
    chosen.length > 0
      ? `One report covers at most ${most} series`
      : 'The goal does not say which series to analyse';
  throw lacking('value_columns', `${why}. Give value_columns, from: ${listed(names.map(quoted))}.`);
}

function readCandidate(
  { name, column, rows }: Candidate,
  table: DataTable,
  timed: TimedRows,
  decimal?: DecimalMark,
): Series {
  const cells = rows.map((row) => timed.rows[row]?.[column] ?? '');
  const rowNumbers = new Map(table.rows.map((row, index) => [row, index + 1]));
  const numbers = rows.map((row) => rowNumbers.get(timed.rows[row] ?? []) ?? 0);
  const read = (mark: DecimalMark) =>
    readNumbers(quoted(name), cells, numbers, { decimal: mark, commasElsewhere: () => false });
  const readings = { '.': read('.'), ',': read(',') };
  const doubtful = cells.findIndex((_, row) => readings['.'].values[row] !== readings[','].values[row]);
  const { values, unit } = readings[decimal ?? (doubtful < 0 ? '.' : likelierMark(cells, readings, table))];

  const points = rows
    .flatMap((row, index) => {
      const [at, value] = [timed.times[row], values[index]];
      return at === undefined || value === undefined ? [] : [{ at, value }];
    })
    .sort((left, right) => left.at - right.at);
  if (points.length < 2 || points.length > MOST_POINTS)
    throw invalid(
      `A series needs from 2 to ${MOST_POINTS} values, and ${quoted(name)} has ${points.length}.`,
    );
  const blanks = cells.filter(isMissing).length;
  const isAssumed = doubtful >= 0 && String(values[doubtful]) !== String(Number(cells[doubtful]));
  return {
    name: quoted(name),
    title: unit ? `${name} (${unit})` : name,
    calendar: isEvenlyTimed(points) ? timed.calendar : { ...timed.calendar, season: 1 },
    points,
    account: [
      `The values of ${quoted(name)}${unit && `, in ${unit},`} are from the table ${quoted(table.name)}.`,
      ...timed.account,
      ...(blanks > 0 ? [`Rows left out for having no value of ${quoted(name)}: ${blanks}.`] : []),
      ...(isAssumed
        ? [
            `The cell ${quoted(cells[doubtful] ?? '')} was read as ${values[doubtful] ?? ''}, and the others likewise.`,
          ]
        : []),
    ],
  };
}

/** 1,120 is read as the column's other cells show, then as their size suggests, then as the rest of the table shows. */
function likelierMark(
  cells: string[],
  readings: Record<DecimalMark, { values: (number | undefined)[] }>,
  table: DataTable,
): DecimalMark {
  if (cells.some(showsDecimalComma)) return ',';
  if (cells.some((cell) => showsDecimalComma(cell.replace(/[.,]/g, (mark) => (mark === '.' ? ',' : '.')))))
    return '.';
  const spread = (mark: DecimalMark) =>
    variance(readings[mark].values.flatMap((value) => (value ? [Math.log(Math.abs(value))] : [])));
  const lead = spread(',') - spread('.');
  if (Math.abs(lead) > 1e-6) return lead > 0 ? '.' : ',';
  return table.rows.some((row) => row.some(showsDecimalComma)) ? ',' : '.';
}
