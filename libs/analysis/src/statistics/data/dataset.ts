import type { DataTable } from '@warrant/contracts';
import { counted } from '@warrant/evidence';
import { z } from 'zod';
import { invalid, line } from '../../local-tool.js';
import { listed, quoted } from '../../wording.js';
import { isMissing, readNumbers, showsDecimalComma, type DecimalMark } from './cells.js';
import { distinctNames, findName } from './find-table.js';
import { readSummaryLabel } from './summary-labels.js';
import { findSummaryRows } from './summary-rows.js';

export const MOST_CELLS = 100_000;
const VALUES_SHOWN = 60;
const CELLS_SAMPLED = 5_000;

export const columnName = z.string().min(1).max(500);
export const numberList = z.array(z.number()).max(MOST_CELLS);
export const numbersOrColumn = z.union(
  [numberList, columnName],
  'expected a list of numbers or a column name',
);
export const labelsOrColumn = z.union(
  [z.array(z.union([line(200), z.number()])).max(MOST_CELLS), columnName],
  'expected a list of labels or a column name',
);

export interface Column<Value> {
  /** As sentences call it. */
  name: string;
  cells: (Value | undefined)[];
  /** Where each cell stands in its table, from 1. */
  rowNumbers?: number[];
}

type Row<Columns> = { [Key in keyof Columns]: Columns[Key] extends Column<infer Value> ? Value : never };

/** The numbers of one call, inline or from a table, and an account of where they came from. */
export class Dataset {
  private readonly notes = new Set<string>();
  private readonly body: string[][];
  private readonly rowNumbers: number[];
  private cellsRead = 0;

  constructor(
    private readonly table?: DataTable,
    private readonly decimal?: DecimalMark,
    summaryRows?: number[],
  ) {
    const all = table?.rows ?? [];
    const rows = all.slice(0, all.findLastIndex(firstFilled) + 1);
    const summaries = new Set(summaryRows ?? findSummaryRows(rows, decimal));
    this.body = rows.filter((_, index) => !summaries.has(index + 1));
    this.rowNumbers = rows.map((_, index) => index + 1).filter((row) => !summaries.has(row));
    if (table)
      this.notes.add(
        `The data are from the table ${quoted(table.name)}, which has ${counted(all.length, 'row')}.`,
      );
    const named = [...summaries].map((row) => {
      const cells = rows[row - 1];
      if (!cells)
        throw invalid(`summary_rows names row ${row}, but there are ${counted(rows.length, 'data row')}.`);
      return `${quoted(cells.find(readSummaryLabel) ?? firstFilled(cells))} (row ${row})`;
    });
    if (named.length > 0)
      this.notes.add(`The analysis left out ${counted(named.length, 'summary row')}: ${listed(named)}.`);
  }

  get account(): string[] {
    return [...this.notes];
  }

  /** `field` is the input's name, by which inline values are known. */
  numbers(field: string, source: number[] | string): Column<number> {
    if (typeof source !== 'string') {
      this.notes.add(`The input for ${field} was ${listed(source, VALUES_SHOWN)}.`);
      return this.inline(field, source);
    }
    const { name, cells } = this.column(field, source);
    const commasElsewhere = () => this.sample().some(showsDecimalComma);
    const { values, unit } = readNumbers(name, cells, this.rowNumbers, {
      decimal: this.decimal,
      commasElsewhere,
    });
    return { name: unit ? `${name} (in ${unit})` : name, cells: values, rowNumbers: this.rowNumbers };
  }

  labels(field: string, source: (string | number)[] | string): Column<string> {
    if (typeof source !== 'string') return this.inline(field, source.map(String));
    const { name, cells } = this.column(field, source);
    // A lone "-" or "?" may well be a category, such as a negative test.
    const isLabel = (cell: string) => /^[-–?]$/.test(cell) || !isMissing(cell);
    return { name, cells: cells.map((cell) => (isLabel(cell.trim()) ? cell.trim() : undefined)) };
  }

  /** Pairs the columns up. A row that lacks a value in any of them is left out, and counted. */
  rows<const Columns extends Column<unknown>[]>(...columns: Columns): Row<Columns>[] {
    const length = columns[0]?.cells.length ?? 0;
    if (columns.some(({ cells }) => cells.length !== length)) {
      const lengths = columns.map(({ name, cells }) => `${name} has ${cells.length}`);
      throw invalid(`The inputs must be of equal length, but ${listed(lengths)}.`);
    }
    const all = Array.from({ length }, (_, row) => columns.map(({ cells }) => cells[row]));
    const complete = all.filter((row) => !row.includes(undefined));
    if (complete.length < length) {
      const lacking = columns.filter(({ cells }) => cells.includes(undefined)).map(({ name }) => name);
      const count = `${length - complete.length} of ${counted(length, 'row')}`;
      this.notes.add(`The analysis left out ${count} for a missing value in ${lacking.join(' or ')}.`);
    }
    return complete as Row<Columns>[];
  }

  values(column: Column<number>): number[] {
    return this.rows(column).map(([value]) => value);
  }

  private inline<Value>(name: string, cells: Value[]): Column<Value> {
    this.spend(cells.length);
    return { name, cells };
  }

  private column(field: string, wanted: string): { name: string; cells: string[] } {
    if (!this.table) throw invalid(`${field} names the column ${quoted(wanted)}, so document_id is needed.`);
    const position = findName('column', this.table.columns, wanted);
    this.spend(this.body.length);
    return {
      name: quoted(distinctNames(this.table.columns)[position] ?? wanted),
      cells: this.body.map((row) => row[position] ?? ''),
    };
  }

  private sample(): string[] {
    return this.body.slice(0, Math.ceil(CELLS_SAMPLED / (this.table?.columns.length ?? 1))).flat();
  }

  private spend(cells: number): void {
    this.cellsRead += cells;
    if (this.cellsRead > MOST_CELLS) throw invalid(`One analysis reads at most ${MOST_CELLS} values.`);
  }
}

export function numbered({ cells, rowNumbers }: Column<unknown>, noun: string): Column<string> {
  return { name: noun, cells: cells.map((_, row) => `${noun} ${rowNumbers?.[row] ?? row + 1}`) };
}

/** A row with no label is still data, and goes by its number. */
export function rowLabels(
  data: Dataset,
  labels: z.infer<typeof labelsOrColumn> | undefined,
  beside: Column<unknown>,
): Column<string> {
  if (labels === undefined) return numbered(beside, 'row');
  const { name, cells } = data.labels('labels', labels);
  return { name, cells: cells.map((label, row) => label ?? `row ${beside.rowNumbers?.[row] ?? row + 1}`) };
}

export function requireAtLeast(least: number, { length }: unknown[], what: string): void {
  if (length < least) throw invalid(`This method needs at least ${least} ${what}, and has ${length}.`);
}

export function requireAtMost(most: number, { length }: unknown[], what: string): void {
  if (length > most) throw invalid(`This method takes at most ${most} ${what}, and has ${length}.`);
}

function firstFilled(row: string[]): string {
  return row.find((cell) => cell.trim())?.trim() ?? '';
}
