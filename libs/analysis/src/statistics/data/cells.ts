import { invalid } from '../../local-tool.js';
import { quoted } from '../../wording.js';

export type DecimalMark = '.' | ',';

/** What a cell says if the decimal mark is a point, and if it is a comma. */
interface Reading extends Record<DecimalMark, number | undefined> {
  unit: string;
}

const MISSING = /^(?:#?n[./]?a\.?|nan|null|missing|[-–—.?]|--)?$/i;
const LONGEST_CELL = 60;
const NUMBER =
  /^(?<sign>[+-]?)(?<currency>[$€£¥]?) ?(?<digits>[\d.,](?:[\d.,' ]*[\d.,])?)(?<power>e[+-]?\d+)? ?(?<unit>[%$€£¥]|\p{L}[\p{L}/²]*)?$/iu;
const DIGITS = {
  '.': /^(?:[1-9]\d{0,2}([,' ])(?:\d{3}\1|\d\d,)*\d{3}|\d*)(?:\.\d*)?$/,
  ',': /^(?:[1-9]\d{0,2}([.' ])(?:\d{3}\1)*\d{3}|\d*)(?:,\d+)?$/,
};

export const isMissing = (cell: string): boolean => MISSING.test(cell.trim());

export const isNumber = (cell: string): boolean => readCell(cell) !== undefined;

export function showsDecimalComma(cell: string): boolean {
  const reading = cell.includes(',') ? readCell(cell) : undefined;
  return reading !== undefined && reading['.'] === undefined;
}

export interface Figure {
  value: number;
  /** Half a unit of its last decimal place. */
  rounding: number;
}

/** The likelier reading of one cell. It serves to compare rows, never to compute a result. */
export function readFigure(cell: string, mark: DecimalMark = '.'): Figure | undefined {
  const reading = readCell(cell);
  const value = reading?.[mark] ?? reading?.['.'] ?? reading?.[','];
  if (value === undefined) return undefined;
  const decimals = /[.,·](\d+)\D*$/.exec(cell)?.[1] ?? '';
  return { value, rounding: 0.5 / 10 ** decimals.length };
}

interface Hints {
  /** The mark that the caller says the table uses. */
  decimal?: DecimalMark;
  commasElsewhere: () => boolean;
}

/** Reads a column as a person would: cells that can be read one way only settle those that can be read two. */
export function readNumbers(
  name: string,
  cells: string[],
  rowNumbers: number[],
  hints: Hints,
): { values: (number | undefined)[]; unit: string } {
  const refuse = (row: number, why: string) =>
    invalid(
      `Data row ${rowNumbers[row] ?? ''} of column ${name} holds ${quoted(cells[row] ?? '')}, which ${why}.`,
    );

  const readings = cells.map((cell, row) => {
    if (isMissing(cell)) return undefined;
    const reading = readCell(cell);
    if (!reading) throw refuse(row, 'is not a number');
    return reading;
  });
  const present = readings.filter((reading) => reading !== undefined);
  const unit = present[0]?.unit ?? '';
  const mark = hints.decimal ?? markShownBy(present, hints);

  const values = readings.map((reading, row) => {
    if (!reading) return undefined;
    if (reading.unit !== unit) throw refuse(row, 'is not in the same unit as the rows above it');
    if (!isAmbiguous(reading)) return reading['.'] ?? reading[','];
    if (mark) return reading[mark];
    throw refuse(
      row,
      `could be ${reading['.'] ?? ''} or ${reading[','] ?? ''}. Set decimal to "." or "," to say which`,
    );
  });
  return { values, unit };
}

function readCell(cell: string): Reading | undefined {
  if (cell.length > LONGEST_CELL) return undefined;
  const plain = cell.trim().replace(/\s/g, ' ').replace(/[−–]/, '-').replace('·', '.').replaceAll('’', "'");
  const { sign = '', currency = '', digits = '', power = '', unit = '' } = NUMBER.exec(plain)?.groups ?? {};
  const read = (mark: DecimalMark, separators: RegExp) => {
    if (!digits || !DIGITS[mark].test(digits)) return undefined;
    const value = Number(sign + digits.replace(separators, '').replace(',', '.') + power);
    return Number.isFinite(value) ? value : undefined;
  };
  const reading = { '.': read('.', /[,' ]/g), ',': read(',', /[.' ]/g), unit: currency + unit };
  return (reading['.'] ?? reading[',']) === undefined ? undefined : reading;
}

function isAmbiguous({ '.': point, ',': comma }: Reading): boolean {
  return point !== undefined && comma !== undefined && point !== comma;
}

function markShownBy(readings: Reading[], { commasElsewhere }: Hints): DecimalMark | undefined {
  const points = readings.some((reading) => reading[','] === undefined);
  const commas = readings.some((reading) => reading['.'] === undefined);
  if (points !== commas) return points ? '.' : ',';
  if (points) return undefined;

  // With no hint, 1.234 is a decimal and 1,234 is in doubt. Beside 987, or beside decimal commas, both are.
  const largest = (group: Reading[]) =>
    group.reduce((most, { '.': size = 0 }) => Math.max(most, Math.abs(size)), 0);
  const doubtful = readings.filter(isAmbiguous);
  const [decimals, integers] = [
    largest(doubtful),
    largest(readings.filter((reading) => !isAmbiguous(reading))),
  ];
  const arePlainDecimals = doubtful.length > 0 && decimals < 1000 && integers < 10 * decimals;
  return arePlainDecimals && !commasElsewhere() ? '.' : undefined;
}
