import type { z } from 'zod';
import { invalid } from '../../local-tool.js';
import { DAY_MS, dayCount, type CalendarDate } from '../../time/dates.js';
import { readingsOf } from '../../time/readings.js';
import { quoted } from '../../wording.js';
import { isNumber } from './cells.js';
import {
  labelsOrColumn,
  numbersOrColumn,
  requireAtMost,
  numbered,
  type Column,
  type Dataset,
} from './dataset.js';

const MOST_POINTS = 5_000;
const YEAR_MS = 365.25 * DAY_MS;
const ISO_TIME = /^\d{4}-\d\d-\d\d(?:T[\d:.]+Z)?$/;

export const seriesInput = {
  values: numbersOrColumn,
  time: labelsOrColumn
    .optional()
    .describe('Numbers or dates put the values in order; other labels only name them'),
};

interface Point {
  label: string;
  time: number;
  value: number;
}

export interface Series {
  name: string;
  /** In order of time. */
  points: Point[];
  /** Dates are measured in years. Labels that are no time count in steps. */
  unit: string;
}

export function readSeries(data: Dataset, input: z.infer<z.ZodObject<typeof seriesInput>>): Series {
  const values = data.numbers('values', input.values);
  requireAtMost(MOST_POINTS, values.cells, 'values');
  const labels =
    input.time === undefined
      ? numbered({ name: values.name, cells: values.cells }, 'step')
      : data.labels('time', input.time);
  const { times, unit } = readTimes(data, labels, input.time);
  const points = data
    .rows(values, labels, times)
    .map(([value, label, time]) => ({ label, time, value }))
    .sort((left, right) => left.time - right.time);
  const repeated = points.find(({ time }, index) => time === points[index - 1]?.time);
  if (repeated) throw invalid(`The time ${quoted(repeated.label)} appears more than once.`);
  return { name: values.name, points, unit };
}

function readTimes(
  data: Dataset,
  labels: Column<string>,
  source: z.infer<typeof labelsOrColumn> | undefined,
) {
  const timed = (unit: string, timeOf: (label: string, row: number) => number) => {
    const cells = labels.cells.map((label, row) => (label === undefined ? undefined : timeOf(label, row)));
    return { unit, times: { name: labels.name, cells } };
  };
  const present = labels.cells.filter((label) => label !== undefined);
  const unit = `unit of ${labels.name}`;
  if (typeof source === 'string' && present.every(isNumber))
    return { unit, times: data.numbers('time', source) };
  if (present.every((label) => Number.isFinite(Number(label)))) return timed(unit, Number);
  const years = yearsOf(present);
  return years ? timed('year', (label) => years.get(label) ?? NaN) : timed('step', (_, row) => row);
}

/** By label, if each is a date. */
function yearsOf(labels: string[]): Map<string, number> | undefined {
  if (labels.every((label) => ISO_TIME.test(label) && !Number.isNaN(Date.parse(label))))
    return new Map(labels.map((label) => [label, 1970 + Date.parse(label) / YEAR_MS]));
  const years = readingsOf(labels)[0]?.dates.map(yearOf);
  // Any other time of day is not read, so labels that differ only in that keep the order of their rows.
  const hasClock = labels.some((label) => label.includes(':'));
  if (!years || (hasClock && new Set(years).size < new Set(labels).size)) return undefined;
  return new Map(labels.map((label, index) => [label, years[index] ?? NaN]));
}

const yearOf = (date: CalendarDate): number =>
  date.precision === 'day' ? 1970 + (dayCount(date) * DAY_MS) / YEAR_MS : date.year + (date.month - 1) / 12;

/** Such as `"volume" (100 points, from 1871 to 1970)`. */
export function spanOf({ name, points }: Series): string {
  return `${name} (${points.length} points, from ${points[0]?.label ?? ''} to ${points.at(-1)?.label ?? ''})`;
}
