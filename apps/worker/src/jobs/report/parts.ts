/** How much of a judge's context its material may take. */
export const JUDGED_SHARE = 0.6;

/** Cuts a list into runs that each fit the room. An item that is too large by itself has a run of its own. */
export function inParts<Item>(items: Item[], sizeOf: (item: Item) => number, room: number): Item[][] {
  const parts: Item[][] = [];
  let left = 0;
  for (const item of items) {
    const size = sizeOf(item);
    const last = parts.at(-1);
    if (last && size <= left) last.push(item);
    else {
      parts.push([item]);
      left = room;
    }
    left -= size;
  }
  return parts;
}
