import type { z } from 'zod';
import { invalid } from '../../local-tool.js';
import { monthNumber } from '../../months.js';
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
const YEAR_MS = 365.25 * 24 * 3600 * 1000;

export const seriesInput = {
  values: numbersOrColumn,
  time: labelsOrColumn
    .optional()
    .describe('Numbers or dates put the values in order; other labels only name them'),
};

export interface Point {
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
  if (present.every((label) => !Number.isNaN(yearOf(label)))) return timed('year', yearOf);
  if (typeof source === 'string' && present.every(isNumber))
    return { unit, times: data.numbers('time', source) };
  if (present.every((label) => Number.isFinite(Number(label)))) return timed(unit, Number);
  return timed('step', (_, row) => row);
}

/** Reads 2024-03-15, 2024-03, March 2024, 2024-Q1 and Q1 2024. NaN for anything else. */
function yearOf(label: string): number {
  if (/^\d{4}-\d\d-\d\d(?:T[\d:.]+Z)?$/.test(label)) return 1970 + Date.parse(label) / YEAR_MS;
  const [, year, part = ''] =
    /^(\d{4})(?:[-/ ]|(?=q))(\w{1,9})$/i.exec(label) ?? /^(?=\w{1,9}[-/ ](\d{4})$)(\w+)/.exec(label) ?? [];
  if (/^q[1-4]$/i.test(part)) return Number(year) + (Number(part[1]) - 1) / 4;
  const month = Number(part) || monthNumber(part);
  return month >= 1 && month <= 12 ? Number(year) + (month - 1) / 12 : NaN;
}

/** Such as `"volume" (100 points, from 1871 to 1970)`. */
export function spanOf({ name, points }: Series): string {
  return `${name} (${points.length} points, from ${points[0]?.label ?? ''} to ${points.at(-1)?.label ?? ''})`;
}
