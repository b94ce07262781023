import { lastOf, type Some } from '../lists.js';
import {
  isBackMatter,
  isCapitals,
  isCaption,
  isStandardSection,
  sectionDepth,
  startsWithBullet,
} from '../markers.js';
import { type Box, type Line, sameSize } from './geometry.js';

interface Look {
  size: number;
  /** The depth of its section number. */
  depth?: number;
  emphasis: number;
}

export function isHeading(lines: Some<Line>, bodySize: number, across: Box[]): boolean {
  const text = lines.map((line) => line.text).join(' ');
  const [{ size }] = lines;
  if (!/\p{L}{2}/u.test(text) || startsWithBullet(text) || isCaption(text)) return false;
  if (size > bodySize * 1.4) return text.length <= 300;
  if (lines.length > 3 || text.length > 200 || /[.,;][)\]]?$/.test(lastOf(lines).text)) return false;
  if (size > bodySize * 1.12 || isStandardSection(text)) return !/(?:,.+){3}/.test(text);
  const isLeadIn = text.endsWith(':') && text.split(' ').length > 4;
  if (/^\p{Ll}{2}|: [\d/]+$/u.test(text) || isLeadIn) return false;
  if (lines.every(({ font, uniform }) => font.bold && uniform)) return true;
  if (lines.length > 1 || text.length > 70 || text.endsWith(':')) return false;
  const isSectionName = (sectionDepth(text) ?? 0) > 1 && /^[\d.]+ \p{Lu}\p{Ll}\D*$/u.test(text);
  const [{ font, uniform, left, right, baseline }] = lines;
  const isUnderlined = across.some(
    (rule) =>
      Math.abs(rule.top - baseline) < 4 && Math.abs(rule.left - left) + Math.abs(rule.right - right) < 6,
  );
  const standsOut = ((font.italic && uniform) || isUnderlined) && !/[[(@]|:\/\/|www\./.test(text);
  return (
    isSectionName ||
    (size >= bodySize * 0.94 && (standsOut || (isCapitals(text) && /^[\d. ]*\D{6,}$/.test(text))))
  );
}

/** Gives each heading of a document, in order, its level: from its number, or else from how it looks beside those above it. */
export function headingLeveller(): (text: string, line: Line) => number {
  const open: (Look & { level: number })[] = [];
  return (text, { size, font }) => {
    const isMajor = isCapitals(text) || isStandardSection(text);
    const emphasis = 4 * Number(isMajor) + 2 * Number(font.bold) - Number(font.italic);
    const look = { size, depth: sectionDepth(text), emphasis };
    open.length = open.findLastIndex((outer) => outranks(outer, look)) + 1;
    const level =
      look.depth ??
      (isBackMatter(text) || /^abstract$/i.test(text) ? 1 : Math.min(6, (open.at(-1)?.level ?? 0) + 1));
    open.length = open.findLastIndex((outer) => outer.level < level) + 1;
    open.push({ ...look, level });
    return level;
  };
}

function outranks(outer: Look, inner: Look): boolean {
  if (outer.depth && inner.depth) return outer.depth < inner.depth;
  if (!sameSize(outer.size, inner.size)) return outer.size > inner.size;
  if (outer.depth && inner.emphasis < 3) return outer.depth > 1 || outer.emphasis > inner.emphasis;
  return outer.emphasis > inner.emphasis;
}
