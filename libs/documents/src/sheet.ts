import type { TextBlock } from '@warrant/contracts';
import { runsOf } from './lists.js';
import type { Reading } from './reader.js';
import { type Grid, readGrid } from './table.js';

const RECORD_CHARACTERS = 1_000_000;

/** Reads a sheet or a CSV file as one source, or as several that each repeat the header if it is very long. */
export function readSheet(
  grid: Grid,
  name: string,
  title: string,
): Required<Pick<Reading, 'records' | 'tables'>> {
  const { preamble, header, body, data } = readGrid(grid);
  if (body.length === 0) return { records: [], tables: [] };
  let size = body[0]?.text.length ?? 0;
  const parts = runsOf(body, ({ text }) => {
    size += text.length + 1;
    const fits = size <= RECORD_CHARACTERS;
    if (!fits) size = text.length;
    return fits;
  });
  const records = parts.map((rows) => {
    const range =
      parts.length > 1 ? `, rows ${rows[0].place?.row ?? ''}-${rows.at(-1)?.place?.row ?? ''}` : '';
    const { sheet } = rows[0].place ?? {};
    const heading: TextBlock = {
      role: 'heading',
      level: 1,
      text: title + range,
      ...(sheet && { place: { sheet } }),
    };
    return {
      kind: 'table' as const,
      title: heading.text,
      blocks: [heading, ...preamble, ...header, ...rows],
    };
  });
  return { records, tables: [{ name, ...data }] };
}
