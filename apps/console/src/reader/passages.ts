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

/** Where a statement opens: not on the line that leads into a list, when its item stands far below. */
export const firstToShow = (passages: Citation[][]): number =>
  Math.max(
    0,
    passages.findIndex((passage) => passage.some(({ quote }) => !quote.endsWith(':'))),
  );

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

type Block = LaidOutSource['blocks'][number];

const isTable = (block: Block | undefined) => block?.role === 'table_header' || block?.role === 'table_row';

/** The blocks within a range. Prose is cut to it, so that even one endless paragraph is shown a part at a time. */
export function blocksWithin(
  { text, blocks }: LaidOutSource,
  { start, end }: Range,
): (Block & { cells?: Range[] })[] {
  const groups: Block[][] = [];
  for (const block of blocks.filter((one) => one.end > start && one.start < end)) {
    const last = groups.at(-1)?.at(-1);
    const goesOn = isTable(last) && (block.role === 'table_row' || block.role === last?.role);
    if (goesOn) groups.at(-1)?.push(block);
    else
      groups.push([
        isTable(block)
          ? block
          : { ...block, start: Math.max(block.start, start), end: Math.min(block.end, end) },
      ]);
  }
  return groups.flatMap((group) => {
    const rows = group.map((row) => ({ ...row, cells: cellsOf(text, row) }));
    // Rows of unequal length would put a figure under another column's heading, so they stay as text.
    return rows.every((row) => isTable(row) && row.cells.length === rows[0]?.cells.length) ? rows : group;
  });
}

/** A row is trimmed, so an empty first or last cell leaves a bar with no space on its outer side. */
const BETWEEN_CELLS = /(?<=^| )\|(?= |$)/;

function cellsOf(text: string, row: Range): Range[] {
  let start = row.start;
  return text
    .slice(row.start, row.end)
    .split(BETWEEN_CELLS)
    .map((cell) => {
      const from = start + cell.length - cell.trimStart().length;
      start += cell.length + 1;
      return { start: from, end: from + cell.trim().length };
    });
}
