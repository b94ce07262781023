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
      `The document holds ${tables.length} tables. Set table to one of: ${listed(distinctNames(names).map(quoted))}.`,
    );
  }
  const table = tables[typeof wanted === 'string' ? findName('table', names, wanted) : (wanted ?? 1) - 1];
  if (!table) throw invalid(`The document has no table ${wanted ?? ''}; it holds ${tables.length}.`);
  return table;
}

export function findName(kind: 'table' | 'column', names: string[], wanted: string): number {
  const choices = distinctNames(names);
  const positions = (key: (name: string) => string) =>
    names.flatMap((name, position) =>
      [name, choices[position] ?? name].map(key).includes(key(wanted)) ? [position] : [],
    );
  const exact = positions((name) => name);
  const found = exact.length > 0 ? exact : positions(nameKey);
  const [first] = found;
  if (first === undefined) {
    throw invalid(`There is no ${kind} ${quoted(wanted)}. The ${kind}s are: ${listed(choices.map(quoted))}.`);
  }
  if (found.length === 1 && nameKey(choices[first] ?? '') === nameKey(wanted)) return first;
  const stem = (name: string) => nameKey(name.replace(/ \(\d+\)$/, ''));
  const namesakes = choices.filter((choice) => [nameKey(choice), stem(choice)].includes(nameKey(wanted)));
  throw invalid(
    `More than one ${kind} is named ${quoted(wanted)}. In order, they go by ${listed(namesakes.map(quoted))}. Give one of these.`,
  );
}

/** Namesakes are numbered from 1. A file's reader has already made "w" and "w (2)" of two columns named "w". */
export function distinctNames(names: string[]): string[] {
  const uses = new Map<string, number>();
  for (const name of names) uses.set(name, (uses.get(name) ?? 0) + 1);
  const lastNumber = new Map<string, number>();
  return names.map((name) => {
    if (uses.get(name) === 1 && !uses.has(`${name} (2)`)) return name;
    let number = (lastNumber.get(name) ?? 0) + 1;
    while (uses.has(`${name} (${number})`)) number++;
    lastNumber.set(name, number);
    return `${name} (${number})`;
  });
}
