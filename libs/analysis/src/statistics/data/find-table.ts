import type { DataTable } from '@warrant/contracts';
import { invalid } from '../../local-tool.js';
import { listed, quoted } from '../../wording.js';

/** Names are the same whatever their case, spacing and underscores. */
export const nameKey = (name: string): string =>
  name
    .normalize('NFKC')
    .toLowerCase()
    .replace(/[\s_]+/g, ' ')
    .trim();

/** `wanted` is a table's name, or its number from 1. */
export function findTable(tables: DataTable[], wanted: string | number | undefined): DataTable {
  const names = tables.map(({ name }) => name);
  if (tables.length === 0) throw invalid('The document holds no table.');
  if (wanted === undefined && tables.length > 1) {
    throw invalid(
      `The document holds ${tables.length} tables. Set table to one of: ${listed(names.map(quoted))}.`,
    );
  }
  const table = tables[typeof wanted === 'string' ? findName('table', names, wanted) : (wanted ?? 1) - 1];
  if (!table) throw invalid(`The document has no table ${wanted ?? ''}; it holds ${tables.length}.`);
  return table;
}

export function findName(kind: 'table' | 'column', names: string[], wanted: string): number {
  const positions = (matches: (name: string) => boolean) =>
    names.flatMap((name, position) => (matches(name) ? [position] : []));
  const exact = positions((name) => name === wanted);
  const [found, another] = exact.length > 0 ? exact : positions((name) => nameKey(name) === nameKey(wanted));
  if (found === undefined) {
    throw invalid(`There is no ${kind} ${quoted(wanted)}. The ${kind}s are: ${listed(names.map(quoted))}.`);
  }
  if (another !== undefined) throw invalid(`More than one ${kind} is named ${quoted(wanted)}.`);
  return found;
}
