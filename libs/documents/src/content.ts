import type { DataTable, TextBlock } from '@warrant/contracts';
import { isCaption } from './markers.js';
import { markReferences } from './references.js';
import { type Grid, readGrid } from './table.js';

export type Content = TextBlock | Grid;

/** Makes a document's blocks and data tables from its text and grids, numbering each table and row. */
export function assemble(content: Content[]): { blocks: TextBlock[]; tables: DataTable[] } {
  const tables: DataTable[] = [];
  let table = 0;
  const blocks = content.flatMap((item, index) => {
    if (item.role !== 'table') return item.text ? [item] : [];
    table++;
    const rows = item.rows.map((row, at) => ({ ...row, place: { ...row.place, table, row: at + 1 } }));
    const { preamble, header, body, data } = readGrid({
      ...item,
      rows,
      headerRows: item.headerRows ?? (isKeyedList(item) ? 0 : undefined),
    });
    const above = content[index - 1];
    const caption = above && above.role !== 'table' && isCaption(above.text) ? above.text : undefined;
    if (data.rows.length > 0) tables.push({ name: item.name ?? caption ?? `Table ${table}`, ...data });
    return [...preamble, ...header, ...body];
  });
  return { blocks: markReferences(blocks), tables };
}

/** Two columns that open with a label and its value, such as "Study title", have no header. */
function isKeyedList({ rows: [first] }: Grid): boolean {
  const [label = '', value = '', ...rest] = first?.cells ?? [];
  return rest.length === 0 && label !== value && (label.endsWith(':') || value.length > 40);
}
