import type { TextBlock } from '@warrant/contracts';
import { decodeText } from '../decode.js';
import { joinAll, lineJoiner } from '../hyphenation.js';
import { lastOf, runsOf, type Some } from '../lists.js';
import {
  endsSentence,
  isCapitals,
  isShortLine,
  isStandardSection,
  sectionDepth,
  startsWithBullet,
  startsWithEnumerator,
  withoutBullet,
} from '../markers.js';
import { readProse } from '../prose.js';
import type { Reader } from '../reader.js';
import { tidy } from '../tidy.js';

const UNDERLINE = /^[-=_*]{3,}$/;
/** No one wraps text narrower than this, so a shorter line ended on purpose. */
const NARROWEST_WRAP = 40;

export const read: Reader = ({ bytes }) => {
  const lines = decodeText(bytes)
    .split(/[\n\f]/)
    .map(tidy);
  const join = lineJoiner(lines);
  const groups = runsOf(lines, (line, group) => continues(group, line)).filter(
    ([first]) => first && !UNDERLINE.test(first),
  );
  const blocks = groups.map((group, index): TextBlock => {
    const text = joinAll(group, join);
    if (startsWithBullet(text)) return { role: 'list_item', level: 1, text: withoutBullet(text) };
    const isTitle = index === 0 && groups.length > 1 && isShortLine(text);
    if (group.length === 1 && (isTitle || isSectionName(text)))
      return { role: 'heading', level: sectionDepth(text) ?? 1, text };
    return startsWithEnumerator(text) ? { role: 'list_item', level: 1, text } : { role: 'paragraph', text };
  });
  return readProse(blocks);
};

const isSectionName = (line: string): boolean =>
  isShortLine(line) &&
  line.length <= 70 &&
  (isStandardSection(line) ||
    (isCapitals(line) && /^[\d. ]*\D+$/.test(line)) ||
    /^\d+(?:\.\d+)+ \p{Lu}\D*$/u.test(line));

function continues(group: Some<string>, line: string): boolean {
  const above = lastOf(group);
  if (!above || !line || UNDERLINE.test(above) || UNDERLINE.test(line) || startsWithBullet(line))
    return false;
  if (/^\p{Ll}/u.test(line) && !startsWithEnumerator(line) && !isSectionName(above)) return true;
  if (endsSentence(above) && isSectionName(line)) return false;
  if (startsWithEnumerator(line) && (endsSentence(above) || startsWithEnumerator(group[0]))) return false;
  if (/[,-]$/.test(above)) return true;
  return above.length >= NARROWEST_WRAP && above.length <= 200 && !isSectionName(above);
}
