import { z } from 'zod';
import { invalid } from '../../local-tool.js';
import { quoted } from '../../wording.js';
import {
  columnName,
  numberList,
  numbersOrColumn,
  requireAtMost,
  type Column,
  type Dataset,
} from './dataset.js';
import { nameKey } from './find-table.js';

const MOST_GROUPS = 200;

export const groupsInput = z
  .union(
    [z.array(z.union([numberList, columnName])).max(MOST_GROUPS), columnName],
    'expected lists of numbers, a list of column names, or the name of the column that groups the values',
  )
  .describe(
    'One list or column name for each group, or the column that says which group each of `values` is in',
  );

export interface Group {
  name: string;
  values: number[];
}

type Sources = z.infer<typeof groupsInput>;

export function readGroups(
  data: Dataset,
  groups: Sources,
  values?: z.infer<typeof numbersOrColumn>,
): Group[] {
  if ((typeof groups === 'string') !== (values !== undefined)) {
    throw invalid(
      'Give groups as one list or column for each group, or as one column name together with values.',
    );
  }
  if (typeof groups !== 'string') {
    return groupColumns(data, groups).map((column) => ({ name: column.name, values: data.values(column) }));
  }
  const measured = data.numbers('values', values ?? []);
  const rows = data.rows(data.labels('groups', groups), measured);
  return categorise(rows, ([label]) => label, MOST_GROUPS).map(({ label, members }) => ({
    name: `${measured.name} in group ${quoted(label)}`,
    values: members.map(([, value]) => value),
  }));
}

export function groupColumns(data: Dataset, groups: Exclude<Sources, string>): Column<number>[] {
  return groups.map((source, index) => data.numbers(`group ${index + 1}`, source));
}

/** In order of first appearance. "Placebo" and "placebo" are one category. */
export function categorise<Item>(items: Item[], labelOf: (item: Item) => string, most: number) {
  const byKey = new Map<string, { label: string; members: Item[] }>();
  for (const item of items) {
    const label = labelOf(item);
    const key = nameKey(label);
    const category = byKey.get(key) ?? { label, members: [] };
    category.members.push(item);
    byKey.set(key, category);
  }
  const categories = [...byKey.values()];
  requireAtMost(most, categories, 'categories');
  return categories;
}
