import { checkCellCount } from '../grid-builder.js';
import { Archive } from '../office/archive.js';
import { type CellReader, cellReader } from '../office/cell-values.js';
import { find, isOn, relationshipId } from '../office/xml.js';
import type { Reader } from '../reader.js';
import { readSheet } from '../sheet.js';
import type { Grid, Row } from '../table.js';
import { tidy } from '../tidy.js';

export const read: Reader = ({ name, bytes }, onProgress) =>
  Archive.read(bytes, 'Excel', async (archive) => {
    const main = await archive.mainPart();
    const [workbook] = await archive.elements(main, 'workbook');
    if (!workbook) throw new Error('No workbook');
    const parts = await archive.relationships(main);
    const readCell = await cellReader(
      archive,
      parts,
      isOn(find(workbook, 'workbookPr')[0]?.attributes.date1904),
    );
    const sheets = find(workbook, 'sheet');
    const readings = [];
    const warnings = [];
    for (const [index, entry] of sheets.entries()) {
      const sheet = tidy(entry.attributes.name ?? '');
      const path = parts.find(({ id }) => id === relationshipId(entry))?.path ?? '';
      const { grid, uncalculated } = await gridOf(archive, path, sheet, readCell);
      readings.push(readSheet(grid, sheet, `${name}, sheet ${sheet}`));
      if (uncalculated > 0) {
        warnings.push(
          `Sheet ${sheet} has ${uncalculated} formulas with no saved result, read as empty. Open and save the file in a spreadsheet program.`,
        );
      }
      onProgress((index + 1) / (sheets.length + 1));
    }
    return {
      records: readings.flatMap(({ records }) => records),
      tables: readings.flatMap(({ tables }) => tables),
      warnings,
    };
  });

/** "C7" is column 2 of row 7. */
function addressOf(reference: string): { column: number; row: number } {
  const [, letters = '', row] = /^([A-Z]{1,3})(\d{1,7})$/.exec(reference) ?? [];
  if (!row) throw new Error('Bad cell address');
  return {
    column: Array.from(letters).reduce((sum, letter) => sum * 26 + letter.charCodeAt(0) - 64, 0) - 1,
    row: Number(row),
  };
}

async function gridOf(
  archive: Archive,
  path: string,
  sheet: string,
  readCell: CellReader,
): Promise<{ grid: Grid; uncalculated: number }> {
  const rows = new Map<number, Row>();
  let [number, width, frozen, uncalculated, merged] = [0, 0, 0, 0, 0];
  await archive.visit(path, {
    pane: ({ attributes: { state, ySplit } }) => {
      if (state?.startsWith('frozen')) frozen = Number(ySplit ?? 0);
    },
    row: ({ attributes, children }) => {
      number = Number(attributes.r ?? number + 1);
      const cells: string[] = [];
      let column = -1;
      for (const cell of children) {
        column = cell.attributes.r ? addressOf(cell.attributes.r).column : column + 1;
        const text = readCell(cell);
        if (text) cells[column] = text;
        else if (find(cell, 'f').length > 0 && cell.attributes.t !== 'str') uncalculated++;
      }
      if (cells.length > 0)
        rows.set(number, {
          cells: Array.from(cells, (text?: string) => text ?? ''),
          place: { sheet, row: number },
        });
      width = Math.max(width, cells.length);
      checkCellCount(width * rows.size);
    },
    mergeCell: ({ attributes: { ref = '' } }) => {
      const [from, to] = ref.split(':').map(addressOf);
      const text = from && rows.get(from.row)?.cells[from.column];
      if (!text || !to) return;
      const [lastRow, lastColumn] = [Math.min(to.row, number), Math.min(to.column, width - 1)];
      checkCellCount((merged += (lastRow - from.row + 1) * (lastColumn - from.column + 1)));
      for (let at = from.row; at <= lastRow; at++) {
        const row = rows.get(at);
        for (let column = from.column; row && column <= lastColumn; column++) {
          while (row.cells.length < column) row.cells.push('');
          row.cells[column] = text;
          if (column > from.column) (row.spanned ??= []).push(column);
        }
      }
    },
  });
  const frozenRows = [...rows.keys()].filter((row) => row <= frozen).length;
  return { grid: { role: 'table', rows: [...rows.values()], frozenRows }, uncalculated };
}
