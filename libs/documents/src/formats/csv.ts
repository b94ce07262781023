import { CsvError, parse } from 'csv-parse/sync';
import { decodeText } from '../decode.js';
import { checkCellCount } from '../grid-builder.js';
import { commonWidth } from '../lists.js';
import { type Reader, unreadable } from '../reader.js';
import { readSheet } from '../sheet.js';
import { escapeStrayQuotes } from '../stray-quotes.js';
import { tidy } from '../tidy.js';

/** On a tie the first wins: a comma may be a decimal mark, but a tab or a semicolon hardly is. */
const SEPARATORS = ['\t', ';', '|', ','];
const DECLARED = /^"?sep=(.)"?\n/i;
const LENIENT = { relax_column_count: true, relax_quotes: true, record_delimiter: '\n' };
/** One number with a decimal comma or with commas between its thousands, and any sign or unit. */
const NUMBER_WITH_COMMA =
  /^[^\p{L}\d,]{0,3}(?:\d+(?:[.\s]\d{3})*,\d+(?:e[-+]?\d+)?|\d{1,3}(?:,\d{3})+(?:\.\d+)?)(?:[^\d,.][^,]{0,15})?$/iu;

export const read: Reader = ({ name, bytes }) => {
  const whole = decodeText(bytes);
  const text = whole.replace(DECLARED, '\n').replace(/^```\w*$/gm, '');
  const declared = DECLARED.exec(whole)?.[1];
  const separator = declared ?? separatorOf(text);
  const parsed = parseRows(text, separator);
  const isUncut = !declared && separator === ',' && isColumnOfNumbers(parsed);
  const rows = parsed.map((cells, index) => ({
    cells: (isUncut ? [cells.join(',')] : cells).map(tidy),
    place: { row: index + 1 },
  }));
  const filled = rows.filter(({ cells }) => cells.some(Boolean));
  if (filled.length === 1) throw unreadable('The file has a header but no rows.');
  const widest = filled.reduce((most, { cells }) => Math.max(most, cells.length), 0);
  checkCellCount(widest * filled.length);
  const width = commonWidth(filled.map(({ cells }) => cells)).width;
  const overfull = filled.find(({ cells }) => cells.slice(width).some(Boolean));
  const hasFullHeader =
    filled.slice(0, 10).find(({ cells }) => cells.length >= width)?.cells.length === widest;
  if (overfull && !hasFullHeader && overfull !== filled[0]) {
    throw unreadable(
      `Row ${overfull.place.row} has ${overfull.cells.length} cells where the others have ${width}. Put quotes round any value that holds the separator.`,
    );
  }
  return readSheet({ role: 'table', rows }, name, name);
};

/** A header of one cell, over rows whose only commas are inside a number. */
function isColumnOfNumbers(rows: string[][]): boolean {
  return (
    rows.find((cells) => cells.some(Boolean))?.length === 1 &&
    rows.every((cells) => cells.length === 1 || NUMBER_WITH_COMMA.test(cells.join(',')))
  );
}

const wellQuoted = (text: string, delimiter: string): string =>
  delimiter === '\t' ? escapeStrayQuotes(text) : text;

function parseRows(text: string, delimiter: string): string[][] {
  try {
    return parse(wellQuoted(text, delimiter), {
      ...LENIENT,
      delimiter,
      ltrim: delimiter !== '\t' && text.includes(`${delimiter} "`),
    });
  } catch (error) {
    const row = error instanceof CsvError ? Number(error.records) + 1 : NaN;
    throw unreadable(`Row ${row} has a quotation mark that is not closed properly.`, error);
  }
}

/** The separator that cuts the most rows into the same number of cells. */
function separatorOf(text: string): string {
  const sample = text.slice(0, 100_000);
  const [best] = SEPARATORS.map((delimiter) => {
    const rows = parse(wellQuoted(sample, delimiter), {
      ...LENIENT,
      delimiter,
      skip_records_with_error: true,
      skip_empty_lines: true,
      to: 200,
    });
    const { width, count } = commonWidth(rows);
    return { delimiter, count: width > 1 ? count : 0 };
  }).sort((a, b) => b.count - a.count);
  return best?.count ? best.delimiter : ',';
}
