import type { Citation, LaidOutSource } from '@warrant/contracts';

/** Citations this near one another, in characters, are read as one passage. */
const NEAR = 300;

export function passagesOf(citations: Citation[]): Citation[][] {
  const sources = [...new Set(citations.map(({ source_id }) => source_id))];
  const sorted = citations.toSorted(
    (one, other) =>
      sources.indexOf(one.source_id) - sources.indexOf(other.source_id) || one.start - other.start,
  );
  const passages: Citation[][] = [];
  for (const citation of sorted) {
    const passage = passages.at(-1);
    const last = passage?.at(-1);
    if (last?.source_id === citation.source_id && citation.start - last.end <= NEAR) passage?.push(citation);
    else passages.push([citation]);
  }
  return passages;
}

export type Range = Pick<Citation, 'start' | 'end'>;

/** A stretch of text, cut wherever a citation begins or ends. The citations are in order of their starts. */
export function piecesOf(
  text: string,
  { start, end }: Range,
  cited: Range[],
): { text: string; cited: boolean }[] {
  const pieces: { text: string; cited: boolean }[] = [];
  let at = start;
  const cutAt = (to: number, isCited: boolean) => {
    const stop = Math.min(to, end);
    if (stop <= at) return;
    pieces.push({ text: text.slice(at, stop), cited: isCited });
    at = stop;
  };
  for (const range of cited) {
    cutAt(range.start, false);
    cutAt(range.end, true);
  }
  cutAt(end, false);
  return pieces;
}

/** The blocks within a range, cut to it, so that even one endless paragraph is shown a part at a time. */
export const blocksWithin = ({ blocks }: LaidOutSource, { start, end }: Range): LaidOutSource['blocks'] =>
  blocks
    .filter((block) => block.end > start && block.start < end)
    .map((block) => ({ ...block, start: Math.max(block.start, start), end: Math.min(block.end, end) }));

const BETWEEN_CELLS = ' | ';

export function cellsOf(text: string, row: Range): Range[] {
  let start = row.start;
  return text
    .slice(row.start, row.end)
    .split(BETWEEN_CELLS)
    .map(({ length }) => {
      const cell = { start, end: start + length };
      start = cell.end + BETWEEN_CELLS.length;
      return cell;
    });
}
