import type { DataTable } from '@warrant/contracts';
import { readDate } from '../../time/dates.js';
import { monthInCell } from '../../time/months.js';

const FEWEST_PERIODS = 4;

/** A table whose periods run across the page, as the same table with one row a period. Any other is returned as it is. */
export function withTimeInRows(table: DataTable): DataTable {
  const where = (test: (name: string) => unknown) =>
    table.columns.flatMap((name, column) => (test(name) ? [column] : []));
  const dated = where((name) => readDate(name) ?? readDate(name, true));
  if (dated.length >= FEWEST_PERIODS) {
    const rows = dated.map((column) => [
      table.columns[column] ?? '',
      ...table.rows.map((row) => row[column] ?? ''),
    ]);
    const names = table.rows.map(
      (row, index) => row.slice(0, dated[0]).join(' ').trim() || `Row ${index + 1}`,
    );
    return { name: table.name, columns: ['Period', ...names], rows };
  }
  const withinYear = where((name) => /^q[1-4]$/i.test(name) || monthInCell(name.replace(/\.$/, '')));
  const years = table.rows.filter(([year = '']) => readDate(year)?.precision === 'year');
  if (withinYear.length < FEWEST_PERIODS || years.length === 0) return table;
  const rows = years.flatMap((row) =>
    withinYear.map((column) => [`${row[0] ?? ''} ${table.columns[column] ?? ''}`, row[column] ?? '']),
  );
  return { name: table.name, columns: ['Period', 'Value'], rows };
}
