import type { Place, SnapshotBlock } from '@warrant/contracts';

type Placed = Pick<SnapshotBlock, 'place' | 'page_breaks'>;

/** The part of a block from `start` to `end`: where it begins, and the pages it runs on to. */
export function placesWithin({ place, page_breaks = [] }: Placed, start: number, end: number): Placed {
  const passed = countUpTo(page_breaks, start);
  const startsAt = page_breaks[passed - 1]?.place ?? place;
  const breaks = page_breaks.slice(passed, countUpTo(page_breaks, end - 1));
  return { ...(startsAt && { place: startsAt }), ...(breaks.length > 0 && { page_breaks: breaks }) };
}

function countUpTo(breaks: { offset: number }[], offset: number): number {
  let [low, high] = [0, breaks.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if ((breaks[middle]?.offset ?? Infinity) <= offset) low = middle + 1;
    else high = middle;
  }
  return low;
}

export function isSamePage(first: Place | undefined, second: Place | undefined): boolean {
  return first?.page === second?.page && first?.slide === second?.slide && first?.sheet === second?.sheet;
}
