import type { TextBlock } from '@warrant/contracts';
import { countLeading, runsOf } from './lists.js';
import { isCaption, startsWithEnumerator } from './markers.js';

const BIBLIOGRAPHY =
  /^[\d. ]*(?:references(?: cited| and notes)?|reference list|bibliography|(?:literature|works) cited|literature references):?$/i;
const CONTENTS = /^(?:.{0,40}: )?(?:(?:table of )?contents|list of (?:tables|figures))\W{0,2}$/i;
const LEADER = /(?:\. ?){4}[ |]*(?:\d+|[ivx]+)$/;
const CITATION =
  /\b(?:19|20)\d\d[a-z]?(?: \w{3}(?: \d+)?)?[;,] ?\d+ ?(?:\([^)]{1,12}\))?: ?[eS]?\d|\bdoi(?::|\.org)/i;

/** Gives the role `reference` to a bibliography and a table of contents: they name things and state nothing. */
export function markReferences(blocks: TextBlock[]): TextBlock[] {
  const listed = new Set(blocks.filter(({ text }) => LEADER.test(text.slice(-30))));
  const lastSeen = new Map(blocks.map(({ text }, index) => [entryKey(text), index]));
  for (let index = 0; index < blocks.length; index++) {
    const opener = blocks[index];
    if (!opener || opener.role === 'list_item' || opener.role.startsWith('table')) continue;
    const end = BIBLIOGRAPHY.test(opener.text)
      ? bibliographyEnd(blocks, index)
      : CONTENTS.test(opener.text)
        ? contentsEnd(blocks, index, lastSeen)
        : index + 1;
    if (end === index + 1) continue;
    for (const block of blocks.slice(index, end)) listed.add(block);
    index = end - 1;
  }
  // A bibliography whose heading is missing still shows as a run of numbered citations.
  const isNumbered = ({ role, text }: TextBlock) => role === 'list_item' || startsWithEnumerator(text);
  for (const run of runsOf(blocks, (block, [first]) => isNumbered(block) && isNumbered(first))) {
    const citations = run.filter(
      ({ text }) => CITATION.test(text) && /^\S* ?[\p{L}' -]+,? \p{Lu}[\p{Lu}.]{0,3}[,:. ]/u.test(text),
    );
    if (citations.length >= Math.max(3, run.length * 0.6)) for (const block of run) listed.add(block);
  }
  return blocks.map((block) => {
    const { level, ...rest } = block;
    return listed.has(block) ? { ...rest, role: 'reference' } : block;
  });
}

const entryKey = (text: string): string => text.slice(0, 200).toLowerCase().replace(/\P{L}/gu, '');

/** A bibliography runs to the next heading of its own rank, or to a table that is printed after it. */
function bibliographyEnd(blocks: TextBlock[], start: number): number {
  // The word also heads sections that cite nothing.
  const opening = blocks.slice(start + 1, start + 5);
  const cites = opening.some(
    ({ role, text }) => role === 'list_item' || /\b(?:19|20)\d\d[a-z]?\b|\bet al\b|https?:/.test(text),
  );
  if (!cites) return start + 1;
  const rank = blocks[start]?.level ?? Infinity;
  let end = start + 1;
  for (let block = blocks[end]; block; block = blocks[++end]) {
    const opensSection = (block.level ?? 1) <= rank || /^(?:appendi|annex|supplement)/i.test(block.text);
    if ((block.role === 'heading' && opensSection) || isCaption(block.text)) break;
  }
  return end;
}

/** A table of contents runs to the last entry, before any prose, that gives a page or comes again later. */
function contentsEnd(blocks: TextBlock[], start: number, lastSeen: Map<string, number>): number {
  const following = blocks.slice(start + 1, start + 2000);
  const seen = new Set<string>();
  const length = countLeading(following, ({ text, role }) => {
    const isRepeat = role === 'heading' && seen.has(text);
    seen.add(text);
    return !isRepeat && (role === 'footnote' || text.length < 60 || !/\p{L}[.:]$/u.test(text.slice(-2)));
  });
  const last = following
    .slice(0, length)
    .findLastIndex(
      ({ text, role }) =>
        (role !== 'heading' && /[ .]\d+$/.test(text.slice(-6))) ||
        (lastSeen.get(entryKey(text)) ?? 0) > start + length,
    );
  return start + last + 2;
}
