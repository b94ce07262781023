import { oneLine } from '@warrant/contracts';
import { counted } from '@warrant/evidence';
import { z } from 'zod';
import { invalid, type Computation } from '../local-tool.js';
import { listed, quoted } from '../wording.js';

const MOST_CELLS = 5_000;

const cell = z.union([z.string().max(2_000), z.number(), z.null()]);

export const tableInput = z.strictObject({
  kind: z.literal('table'),
  format: z.enum(['markdown', 'csv']).default('markdown'),
  columns: z.array(z.string().max(200)).min(1).max(50),
  rows: z.array(z.array(cell)).max(MOST_CELLS),
});

type Cells = z.infer<typeof cell>[][];

export async function formatTable({
  format,
  columns,
  rows,
}: z.infer<typeof tableInput>): Promise<Computation> {
  if (rows.length * columns.length > MOST_CELLS) throw invalid(`A table holds at most ${MOST_CELLS} cells.`);
  const uneven = rows.findIndex((row) => row.length !== columns.length);
  if (uneven >= 0)
    throw invalid(`Row ${uneven + 1} does not have one cell for each of the ${columns.length} columns.`);
  const write = format === 'csv' ? toCsv : toMarkdownTable;
  return {
    title: 'Formatted table',
    sentences: [
      `A table of ${counted(rows.length, 'row')} with the columns ${listed(columns.map(quoted))} was written as ${format}, with its cells as given.`,
    ],
    fields: { formatted: await write([columns, ...rows]) },
  };
}

/** A spreadsheet would run text that starts like a formula. A negative number is no formula. */
async function toCsv(rows: Cells): Promise<string> {
  const { stringify } = await import('csv-stringify/sync');
  const number = (value: number) => ({ value: String(value), escape_formulas: false });
  const string = (value: string) => ({ value, escape_formulas: !/^[+-][\d.,]+%?$/.test(value) });
  return stringify(rows, { cast: { number, string }, quoted_match: /[\r\n]/ });
}

async function toMarkdownTable(rows: Cells): Promise<string> {
  const { toMarkdown } = await import('mdast-util-to-markdown');
  const { gfmToMarkdown } = await import('mdast-util-gfm');
  return toMarkdown(
    {
      type: 'table',
      children: rows.map((cells) => ({
        type: 'tableRow',
        children: cells.map((value) => ({
          type: 'tableCell',
          children: [{ type: 'text', value: oneLine(String(value ?? '')) }],
        })),
      })),
    },
    { extensions: [gfmToMarkdown({ tablePipeAlign: false })] },
  );
}
