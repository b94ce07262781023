import { z } from 'zod';
import { invalid } from '../../local-tool.js';
import { quoted } from '../../wording.js';
import type { Fourfold } from '../maths/fourfold.js';
import { requireCounts } from './contingency.js';
import {
  columnName,
  labelsOrColumn,
  numberList,
  requireAtLeast,
  requireAtMost,
  rowLabels,
  type Column,
  type Dataset,
} from './dataset.js';

export const MOST_STUDIES = 500;

export const countsOrColumn = z.union(
  [z.number(), numberList, columnName],
  'expected a count, a list of counts or a column name',
);

/** Each arm has its events, and either its total or its non-events. */
export const armsInput = {
  events: countsOrColumn.optional(),
  total: countsOrColumn.optional(),
  non_events: countsOrColumn.optional(),
  control_events: countsOrColumn.optional(),
  control_total: countsOrColumn.optional(),
  control_non_events: countsOrColumn.optional(),
  labels: labelsOrColumn.optional(),
};

type Input = z.infer<z.ZodObject<typeof armsInput>>;
type Source = z.infer<typeof countsOrColumn>;
type Labelled = Fourfold & { label: string };

export function readArms(data: Dataset, input: Input): Labelled[] {
  const arm = (prefix: '' | 'control_') => {
    const [events, total, others] = [
      input[`${prefix}events`],
      input[`${prefix}total`],
      input[`${prefix}non_events`],
    ];
    const size = total ?? others;
    if (events === undefined || size === undefined || (total !== undefined && others !== undefined)) {
      throw invalid(`Give ${prefix}events, and either ${prefix}total or ${prefix}non_events.`);
    }
    const sizeField = prefix + (total === undefined ? 'non_events' : 'total');
    return [countColumn(data, `${prefix}events`, events), countColumn(data, sizeField, size)] as const;
  };
  return readFourfolds(data, [...arm(''), ...arm('control_')], input.labels).map(({ label, a, b, c, d }) => {
    const table = {
      label,
      a,
      b: input.total === undefined ? b : b - a,
      c,
      d: input.control_total === undefined ? d : d - c,
    };
    if (table.b < 0 || table.d < 0) throw invalid(`${quoted(label)} has more events than its total.`);
    if (table.a + table.b === 0 || table.c + table.d === 0)
      throw invalid(`${quoted(label)} has an empty group.`);
    return table;
  });
}

export function countColumn(data: Dataset, field: string, source: Source): Column<number> {
  return data.numbers(field, typeof source === 'number' ? [source] : source);
}

export function readFourfolds(
  data: Dataset,
  columns: [Column<number>, Column<number>, Column<number>, Column<number>],
  labels: Input['labels'],
): Labelled[] {
  const rows = data.rows(rowLabels(data, labels, columns[0]), ...columns);
  requireAtLeast(1, rows, 'complete row');
  requireAtMost(MOST_STUDIES, rows, 'rows');
  return rows.map(([label, a, b, c, d]) => {
    requireCounts([a, b, c, d], quoted(label));
    return { label, a, b, c, d };
  });
}
