import { z } from 'zod';
import { invalid } from '../../local-tool.js';
import { sum } from '../maths/moments.js';
import { listed, quoted } from '../../wording.js';
import { columnName, requireAtLeast, requireAtMost, type Dataset } from './dataset.js';
import { nameKey } from './find-table.js';
import { categorise } from './groups.js';

const MOST_CATEGORIES = 50;

export const contingencyInput = {
  counts: z
    .union(
      [z.array(z.array(z.number()).max(MOST_CATEGORIES)), z.array(columnName).max(MOST_CATEGORIES)],
      'expected rows of counts or a list of column names',
    )
    .optional(),
  factors: z
    .tuple([columnName, columnName])
    .optional()
    .describe('Two columns of categories to cross-tabulate'),
};

interface Contingency {
  counts: number[][];
  rowTotals: number[];
  columnTotals: number[];
  /** What is tested, as a sentence calls it. */
  subject: string;
  layout: string;
}

type Input = z.infer<z.ZodObject<typeof contingencyInput>>;

export function readContingency(data: Dataset, input: Input): Contingency {
  const { counts, subject, axes } = readCounts(data, input);
  const [first = []] = counts;
  requireAtLeast(2, counts, 'rows');
  requireAtMost(MOST_CATEGORIES, counts, 'rows');
  requireAtLeast(2, first, 'columns');
  if (counts.some((row) => row.length !== first.length))
    throw invalid('The rows of counts differ in length.');
  requireCounts(counts.flat(), 'The table');

  const rowTotals = counts.map(sum);
  const columnTotals = first.map((_, column) => sum(counts.map((row) => row[column] ?? 0)));
  if ([...rowTotals, ...columnTotals].includes(0))
    throw invalid('A row or column of the counts is all zeros.');
  const layout = `The counts, row by row, were ${counts.map((row) => row.join(', ')).join('; ')}${axes}.`;
  return { counts, rowTotals, columnTotals, subject, layout };
}

export function requireCounts(values: number[], place: string): void {
  const wrong = values.find((value) => !Number.isSafeInteger(value) || value < 0);
  if (wrong !== undefined)
    throw invalid(`${place} holds ${wrong}, but a count is a whole number, 0 or more.`);
}

function readCounts(data: Dataset, { counts, factors }: Input) {
  if (factors && !counts) return crossTabulate(data, factors);
  if (!counts || factors) throw invalid('Give either counts or factors.');
  const subject = 'the rows and columns of the counts';
  if (counts.every((row) => Array.isArray(row))) return { counts, subject, axes: '' };
  const columns = counts.map((name) => data.numbers('counts', name));
  const axes = `, with columns ${listed(columns.map(({ name }) => name))}`;
  return { counts: data.rows(...columns), subject, axes };
}

function crossTabulate(data: Dataset, factors: [string, string]) {
  const [down, across] = [data.labels('factors', factors[0]), data.labels('factors', factors[1])];
  const pairs = data.rows(down, across);
  const rows = categorise(pairs, ([label]) => label, MOST_CATEGORIES);
  const columns = categorise(pairs, ([, label]) => label, MOST_CATEGORIES);
  const counts = rows.map(({ members }) => {
    const keys = members.map(([, label]) => nameKey(label));
    return columns
      .map(({ label }) => nameKey(label))
      .map((key) => keys.filter((other) => other === key).length);
  });
  const names = (categories: { label: string }[]) => categories.map(({ label }) => quoted(label)).join(', ');
  return {
    counts,
    subject: `${down.name} and ${across.name}`,
    axes: `, with rows ${names(rows)} and columns ${names(columns)}`,
  };
}
