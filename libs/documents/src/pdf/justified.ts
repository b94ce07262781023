import { lastOf, runsOf, type Some } from '../lists.js';
import { type Fragment, isWalledOff, type Rules, sameSize, spanning, widthOf } from './geometry.js';

/** Rejoins the words of a justified line that is stretched so far that they look like a table's cells. */
export function withJustifiedLines(fragments: Fragment[], rules: Rules): Fragment[] {
  const isWord = ({ text }: Fragment) => text.split(' ').length <= 2;
  const rows = runsOf(
    fragments.toSorted((a, b) => a.order - b.order),
    (fragment, row) => {
      const last = lastOf(row);
      const follows = Math.abs(fragment.baseline - last.baseline) < 1 && fragment.left > last.right;
      return follows && isWord(fragment) && isWord(last) && !isWalledOff(last, fragment, rules);
    },
  );
  const unbroken = fragments.filter(
    (fragment) => !isWord(fragment) && widthOf(fragment) > 10 * fragment.size,
  );
  return rows.flatMap((row) =>
    isJustified(row, unbroken) ? [spanning(row, row.map(({ text }) => text).join(' '))] : row,
  );
}

/** Its gaps are all alike, and it fills the same measure as a line nearby. */
function isJustified(words: Some<Fragment>, unbroken: Fragment[]): boolean {
  const gaps = words.slice(1).map(({ left }, index) => left - (words[index]?.right ?? left));
  const [{ left, baseline, size }, { right }] = [words[0], lastOf(words)];
  const hasWords = words.some(({ text }) => /\p{L}{3}/u.test(text));
  if (gaps.length === 0 || !hasWords || gaps.some((gap) => Math.abs(gap - (gaps[0] ?? 0)) > 0.6))
    return false;
  if (gaps.length === 1 && (gaps[0] ?? 0) > 10 * size) return false;
  return unbroken.some(
    (line) =>
      sameSize(line.size, size) &&
      Math.abs(line.baseline - baseline) < 12 * size &&
      Math.abs(line.right - right) < 1.5 &&
      Math.abs(line.left - left) < 4 * size,
  );
}
