export type Some<T> = [T, ...T[]];

export const lastOf = <T>(items: Some<T>): T => items.at(-1) ?? items[0];

/** Cuts a list into runs of neighbours: an item joins the run before it if it `belongs`. */
export function runsOf<T>(items: T[], belongs: (item: T, run: Some<T>) => boolean): Some<T>[] {
  const runs: Some<T>[] = [];
  for (const item of items) {
    const run = runs.at(-1);
    if (run && belongs(item, run)) run.push(item);
    else runs.push([item]);
  }
  return runs;
}

export function groupBy<T, K>(items: T[], keyOf: (item: T) => K): Map<K, Some<T>> {
  const groups = new Map<K, Some<T>>();
  for (const item of items) {
    const key = keyOf(item);
    const group = groups.get(key);
    if (group) group.push(item);
    else groups.set(key, [item]);
  }
  return groups;
}

/** How many items at the start of a list pass a test. */
export function countLeading<T>(items: T[], test: (item: T, index: number) => boolean): number {
  const failed = items.findIndex((item, index) => !test(item, index));
  return failed < 0 ? items.length : failed;
}

/** The length that most rows have, and how many have it. */
export function commonWidth(rows: string[][]): { width: number; count: number } {
  const widths = [...groupBy(rows, ({ length }) => length)].map(([width, alike]) => ({
    width,
    count: alike.length,
  }));
  return widths.sort((a, b) => b.count - a.count || b.width - a.width)[0] ?? { width: 0, count: 0 };
}
