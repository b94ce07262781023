import { oneLine, type Report } from '@warrant/contracts';
import writeExcelFile, { type CellObject } from 'write-excel-file/node';
import { COLOURS } from '../document/colours.js';
import { columnWidths } from '../document/columns.js';
import type { Row } from './block-rows.js';
import { conveniences } from './conveniences.js';
import { sheetsOf } from './sheets.js';

/** Excel holds 32,767 UTF-16 units in a cell, and a character may take two. */
const CELL_PIECE = /.{1,16000}/gsu;
const NAME_LENGTH = 31;
// Widths are in characters, and heights in points.
const LEAST_WIDTH = 140;
const WIDTH_A_COLUMN = 28;
const LINE_HEIGHT = 15;
const TALLEST_ROW = 409;

const BODY = {
  wrap: true,
  align: 'left',
  alignVertical: 'top',
  borderStyle: 'thin',
  borderColor: COLOURS.rule,
} as const;
const HEADER = {
  ...BODY,
  fontWeight: 'bold',
  textColor: COLOURS.accent,
  backgroundColor: COLOURS.tint,
} as const;

export function renderXlsx(report: Report): Promise<Uint8Array> {
  const nameFor = sheetNamer();
  const sheets = sheetsOf(report).map(({ name, rows }) => {
    const room = Math.max(LEAST_WIDTH, WIDTH_A_COLUMN * (rows[0]?.length ?? 0));
    const widths = columnWidths(
      rows.map((row) => row.map(String)),
      room,
    ).map((width, column) => Math.round(Math.min(width, widthNeeded(rows, column))));
    return {
      sheet: nameFor(name),
      data: rows.flatMap(continued).map((row, index) => {
        const look = { ...(index === 0 ? HEADER : BODY), height: heightOf(row, widths) };
        return row.map((value) => cell(value, look));
      }),
      columns: widths.map((width) => ({ width })),
      stickyRowsCount: 1,
      orientation: 'landscape' as const,
    };
  });
  return writeExcelFile(sheets, {
    fontFamily: 'Calibri',
    fontSize: 11,
    features: [conveniences(sheets.map(({ data }) => data))],
  }).toBuffer();
}

const widthNeeded = (rows: Row[], column: number): number =>
  rows.reduce((most, row) => Math.max(most, 4 + 1.1 * String(row[column] ?? '').length), 0);

/** Estimated, since LibreOffice does not fit these rows to their wrapped text when it opens the file. */
function heightOf(row: Row, widths: number[]): number {
  const lines = row.map((value, column) => Math.ceil((String(value).length * 1.05) / (widths[column] ?? 1)));
  return Math.min(TALLEST_ROW, 3 + LINE_HEIGHT * Math.max(1, ...lines));
}

/** Text too long for a cell runs on in the rows below, so that none is lost. */
function continued(row: Row): Row[] {
  const pieces = row.map((value) =>
    typeof value === 'number' ? [value] : (oneLine(value).match(CELL_PIECE) ?? []),
  );
  const length = Math.max(1, ...pieces.map((piece) => piece.length));
  return Array.from({ length }, (_, line) => pieces.map((piece) => piece[line] ?? ''));
}

/** With the format `@`, text does not turn into a formula or a date even when its cell is edited. */
const cell = (value: string | number, look: CellObject): CellObject =>
  typeof value === 'number'
    ? { ...look, value }
    : { ...look, value: literal(value), type: String, format: '@' };

function literal(text: string): string {
  // The library looks strings up in a plain object, where a bare "constructor" would corrupt the file.
  if (text in {}) return `${text} `;
  // A spreadsheet reads `_x0041_` as "A" unless its first underscore is itself written that way.
  return text.replace(/_(?=x[\da-f]{1,4}_)/gi, '_x005F_');
}

/** Excel refuses a workbook in which a sheet's name is long, repeated, "History", or holds certain signs. */
function sheetNamer(): (heading: string) => string {
  const taken = new Set(['history']);
  return (heading) => {
    const words = oneLine(heading.replace(/[^\p{L}\p{M}\p{N}(),.&-]/gu, ' ')) || 'Table';
    for (let copy = 1; ; copy++) {
      const suffix = copy > 1 ? ` (${copy})` : '';
      const name =
        words
          .slice(0, NAME_LENGTH - suffix.length)
          .replace(/\p{Cs}$/u, '')
          .trimEnd() + suffix;
      if (taken.has(name.toLowerCase())) continue;
      taken.add(name.toLowerCase());
      return name;
    }
  };
}
