import { lastOf, runsOf, type Some } from '../lists.js';
import {
  endsSentence,
  isCapitals,
  isCaption,
  isStandardSection,
  sectionDepth,
  startsWithBullet,
  startsWithEnumerator,
} from '../markers.js';
import { centreOf, leftOf, type Line, prevailing, rightOf, sameSize, widthOf } from './geometry.js';

export interface Column {
  left: number;
  right: number;
}

export const columnOf = (lines: Line[]): Column => ({ left: leftOf(lines), right: rightOf(lines) });

/** The usual distance between baselines, in ems: about 1.2, or over 2 in a manuscript. */
export function leadingOf(columns: Line[][]): number {
  const wrapped = columns.flatMap((lines) =>
    lines.flatMap((line, index) => {
      const above = lines[index - 1];
      if (!above || !/^\p{Ll}/u.test(line.text) || !sameSize(above.size, line.size)) return [];
      return [
        { text: line.text, leading: Math.round(((line.baseline - above.baseline) / line.size) * 20) / 20 },
      ];
    }),
  );
  return Math.min(3, Math.max(1.15, prevailing(wrapped, ({ leading }) => leading) ?? 1.3));
}

/** Groups the lines of one column into paragraphs, list items and headings. */
export function paragraphsOf(lines: Line[], column: Column, leading: number): Some<Line>[] {
  const stretches = runsOf(lines, (line, stretch) => {
    const above = lastOf(stretch);
    const pitch = (line.baseline - above.baseline) / line.size;
    const isMidSentence = !endsSentence(above.text) && /^\p{Ll}/u.test(line.text);
    return sameSize(above.size, line.size) && pitch < (isMidSentence ? leading + 0.9 : leading + 0.22);
  });
  return stretches.flatMap((stretch) => {
    const own = columnOf(stretch);
    const measure = widthOf(own) > widthOf(column) * 0.7 ? own : column;
    return runsOf(stretch, (line, paragraph) => continues(paragraph, line, measure));
  });
}

/** Whether `line` ended because the first word of `next` would not have fitted on it. */
export function isFull(line: Line, next: Line, column: Column): boolean {
  const word = next.text.split(' ', 1)[0] ?? '';
  const needed = (widthOf(next) / next.text.length) * (word.length + 1);
  return line.right + needed * 1.3 + line.size > column.right;
}

export const opensBlock = ({ text, marked }: Line): boolean =>
  marked || startsWithBullet(text) || /^[†‡§¶] /.test(text);

const isBold = ({ font, uniform }: Line): boolean => font.bold && uniform;
const isUnfinished = (text: string): boolean =>
  /(?:[,(/=<>≤≥±-]|\b(?:and|or|of|the|an?|to|in|with|for|by|than|was|were|vs\.?))$/.test(text.slice(-8));

function continues(paragraph: Some<Line>, line: Line, column: Column): boolean {
  const above = lastOf(paragraph);
  const full = isFull(above, line, column);
  const isWrapped = full && !endsSentence(above.text);
  const isDash = /^[-–—] /.test(line.text) && !startsWithBullet(paragraph[0].text);
  if (opensBlock(line) && !(isDash && isWrapped)) return false;
  if (startsWithEnumerator(line.text)) {
    const isNextItem = startsWithEnumerator(paragraph[0].text) && line.left < paragraph[0].left + 2;
    if (isNextItem || !(isWrapped || line.text.startsWith('[') || /^\S+$/.test(line.text))) return false;
  }
  if (isStandardSection(above.text) && paragraph.length === 1) return false;
  if (isUnfinished(above.text) || (/^\p{Ll}/u.test(line.text) && (full || !endsSentence(above.text))))
    return true;
  if (/\. ?\. ?\.\s?\d+$/.test(above.text.slice(-12))) return false;
  const changesFace = isBold(above) ? !line.font.bold : isBold(line) && !above.font.bold;
  if (changesFace && !(isWrapped && paragraph.length > 1)) return false;
  if (isCapitals(above.text) && paragraph.length === 1 && !full && !isCapitals(line.text)) return false;
  if (sectionDepth(line.text) && (!isWrapped || sectionDepth(paragraph[0].text))) return false;
  const isTitle =
    line.size >= 14 && above.font === line.font && !above.text.endsWith('.') && paragraph.length < 3;
  if (isTitle) return true;
  if (endsSentence(above.text)) {
    const isIndented = line.left > above.left + line.size * 0.5;
    const hangs = paragraph.length === 1 && (opensBlock(above) || startsWithEnumerator(above.text));
    const leavesHang = line.left < above.left - line.size * 0.5 && paragraph.length > 1;
    return full && !isCaption(line.text) && !leavesHang && (hangs ? isIndented : !isIndented);
  }
  const isCentred = Math.abs(centreOf(above) - centreOf(line)) < 3 && Math.abs(above.left - line.left) > 3;
  return full || (isCentred && above.font === line.font);
}
