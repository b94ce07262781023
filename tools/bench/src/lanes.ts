/** Keeps `concurrency` pieces of work in flight until every item is done. */
export async function inLanes<Item>(
  items: Item[],
  concurrency: number,
  work: (item: Item) => Promise<unknown>,
): Promise<void> {
  const waiting = items.values();
  const lane = async () => {
    for (const item of waiting) await work(item);
  };
  await Promise.all(Array.from({ length: Math.min(items.length, concurrency) }, lane));
}
