import { countLeading, type Some } from '../lists.js';
import { isFigure } from '../table.js';
import { centreOf, type Fragment, type Line, type Rules } from './geometry.js';
import type { Column } from './paragraphs.js';
import { columnsWithin, coveredBy, wallsAround } from './table-columns.js';

export interface TableShape {
  lines: Some<Line>;
  /** The same lines, cut at each rule across. */
  ruled: Some<Line>[];
  columns: Column[];
  rules: Rules;
  isWalled: boolean;
}

const MOST_RULED_LINES = 10;
const MOST_UNRULED_LINES = 5;
const YEAR_OR_GROUP_SIZE = /^(?:19|20)\d\d$|^\(?n ?=/i;

export const hasValues = ({ cells }: Line, columns: Column[]): boolean =>
  cells.some(
    (cell) => isFigure(cell.text) && !YEAR_OR_GROUP_SIZE.test(cell.text) && coveredBy(cell, columns)[0] !== 0,
  );

const isBold = ({ cells }: Line): boolean => cells.every(({ font }) => font.bold);

const isGroupTitle = (line: Line, columns: Column[]): boolean =>
  line.cells.length === 1 && coveredBy(line, columns)[0] === 0;

/** The lines that make up a table's header: none, if it opens straight on its rows. */
export function headerLines(shape: TableShape): Line[] {
  const { lines, ruled, columns, rules, isWalled } = shape;
  const length = openingLength(shape);
  const cutsRow = isWalled && ruled.length > 1 && length < (ruled[0]?.length ?? 0);
  const header = cutsRow ? [] : lines.slice(0, length);
  const headsGroup = ({ cells }: Line) =>
    cells.some((cell) => headedBy(cell, header, columns, rules).length > 1);
  // Under a cell that heads several columns, the header goes on.
  for (const [index, group] of ruled.slice(1, -1).entries()) {
    const above = ruled[index] ?? [];
    const isWords = !group.some((line) => hasValues(line, columns)) && group[0].font === lines[0].font;
    const isTitle = group.every((line) => isGroupTitle(line, columns));
    if (header.at(-1) !== above.at(-1) || !above.some(headsGroup) || !isWords || isTitle) break;
    header.push(...group);
  }
  return header;
}

/** A header ends at the first rule, or else at the first values, or else where the bold type does. */
function openingLength({ lines, ruled, columns }: TableShape): number {
  const aboveRule = ruled.length > 1 ? (ruled[0] ?? []) : [];
  const aboveValues = countLeading(lines, (line) => isBold(line) || !hasValues(line, columns));
  const isNumeric = aboveValues < lines.length;
  if (aboveRule.length > 0 && aboveRule.length <= Math.min(aboveValues, MOST_RULED_LINES)) {
    const isTitle = aboveRule.every((line) => isGroupTitle(line, columns));
    return !isTitle && (columns.length > 2 || isNumeric || aboveRule.every(isBold)) ? aboveRule.length : 0;
  }
  const bold = lines.every(isBold) ? 0 : countLeading(lines, isBold);
  const length = isNumeric ? aboveValues : Math.max(bold, columns.length > 2 ? 1 : 0);
  return (
    lines
      .slice(0, Math.min(length, MOST_UNRULED_LINES))
      .findLastIndex((line) => !isGroupTitle(line, columns)) + 1
  );
}

/** The columns under a header cell: those between its walls, over the short rule beneath it, or that it covers. */
export function headedBy(cell: Fragment, header: Line[], columns: Column[], rules: Rules): number[] {
  const x = centreOf(cell);
  const walls = wallsAround(cell, rules);
  const walled = columnsWithin(
    { left: walls.findLast((wall) => wall < x) ?? x, right: walls.find((wall) => wall > x) ?? x },
    columns,
  );
  if (walls.length > 2 && walled.length > 0) return walled;
  const isLowest = cell.baseline > (header.at(-1)?.baseline ?? 0) - 1;
  const spans = rules.across
    .filter(
      ({ top, left, right }) =>
        !isLowest && top > cell.baseline && top < cell.baseline + cell.size && left < x && right > x,
    )
    .map((rule) => columnsWithin(rule, columns));
  return spans.find((span) => span.length > 0 && !span.includes(0)) ?? coveredBy(cell, columns);
}
