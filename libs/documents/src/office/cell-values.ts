import SSF from 'ssf';
import { superscript } from '../superscript.js';
import { tidy } from '../tidy.js';
import type { Archive, Relationship } from './archive.js';
import { find, type XmlElement } from './xml.js';

export type CellReader = (cell: XmlElement) => string;

/** Reads a workbook's cells as text: dates in ISO 8601, percentages with their sign, numbers unrounded. */
export async function cellReader(
  archive: Archive,
  parts: Relationship[],
  date1904: boolean,
): Promise<CellReader> {
  const pathOf = (type: string) => parts.find((part) => part.type === type)?.path;
  const strings: string[] = [];
  const stringsPath = pathOf('sharedStrings');
  if (stringsPath) await archive.visit(stringsPath, { si: (item) => strings.push(richText(item)) });

  const [styles] = await archive.elements(pathOf('styles') ?? '', 'styleSheet');
  const custom = new Map(
    find(find(styles, 'numFmts')[0], 'numFmt').map(({ attributes }) => [
      attributes.numFmtId,
      attributes.formatCode,
    ]),
  );
  const builtIn = SSF.get_table();
  const formats = find(find(styles, 'cellXfs')[0], 'xf').map(({ attributes: { numFmtId } }) =>
    numberFormat(custom.get(numFmtId) ?? builtIn[Number(numFmtId)] ?? '', date1904),
  );
  const general = numberFormat('', date1904);

  return (cell) => {
    const { t: type = 'n', s: style = 0 } = cell.attributes;
    if (type === 'inlineStr') return richText(cell);
    const value = find(cell, 'v')[0]?.text ?? '';
    if (value === '') return '';
    if (type === 's') return strings[Number(value)] ?? '';
    if (type === 'b') return value === '1' ? 'TRUE' : 'FALSE';
    return type === 'n' ? (formats[Number(style)] ?? general)(Number(value)) : tidy(value);
  };
}

function richText(item: XmlElement): string {
  const text = find(item, 'r', 't', 'rPh').reduce((before, run) => {
    if (run.name !== 'r') return run.name === 't' ? before + run.text : before;
    const own = find(run, 't')[0]?.text ?? '';
    return (
      before + (find(run, 'vertAlign')[0]?.attributes.val === 'superscript' ? superscript(before, own) : own)
    );
  }, '');
  return tidy(text.replace(/_x([\dA-F]{4})_/g, (_, code: string) => String.fromCharCode(parseInt(code, 16))));
}

function numberFormat(code: string, date1904: boolean): (value: number) => string {
  // Excel keeps 15 digits. What lies past them is the noise of binary fractions.
  const digits = (value: number) => String(Number(value.toPrecision(15)));
  const bare = code.replace(/"[^"]*"|\\./g, '');
  if (bare.includes('%')) return (value) => `${digits(value * 100)}%`;
  if (/^0{2,30}$/.test(code))
    return (value) =>
      Number.isInteger(value) && value >= 0 ? digits(value).padStart(code.length, '0') : digits(value);
  if (!SSF.is_date(code)) return digits;
  const isTime = !/[yd]|mmm/i.test(bare.replace(/\[[^\]]*\]/g, ''));
  return (value) => {
    const layout = isTime ? '[hh]:mm:ss' : Number.isInteger(value) ? 'yyyy-mm-dd' : 'yyyy-mm-dd hh:mm:ss';
    return SSF.format(layout, value, { date1904 }) || digits(value);
  };
}
