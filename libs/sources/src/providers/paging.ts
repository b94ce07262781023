import { Problem } from '@warrant/contracts';
import { orFailure } from './providers.js';

const MAX_PAGES = 25;

export interface Page<Item, Cursor> {
  items: Item[];
  total?: number;
  /** Absent on the last page. */
  next?: Cursor;
}

export interface Collected<Item> {
  items: Item[];
  total?: number;
  detail?: string;
}

/** Reads pages until it has what is wanted. If a later page fails, the earlier ones are kept and it says so. */
export async function collect<Item, Cursor>(
  wanted: number,
  idOf: (item: Item) => string,
  readPage: (cursor?: Cursor) => Promise<Page<Item, Cursor>>,
): Promise<Collected<Item>> {
  const items = new Map<string, Item>();
  let page = await readPage();
  const { total } = page;
  const collected = (detail?: string) => ({ items: [...items.values()].slice(0, wanted), total, detail });
  for (let pages = 1; pages <= MAX_PAGES; pages++) {
    const before = items.size;
    for (const item of page.items) items.set(idOf(item), item);
    const repeatsItself = page.items.length > 0 && items.size === before;
    if (items.size >= wanted || page.next === undefined || repeatsItself) return collected();
    const next = await orFailure(readPage(page.next));
    if (next instanceof Problem) {
      if (items.size === 0) throw next;
      return collected(`Only the first ${items.size} results could be read. ${next.message}`);
    }
    page = next;
  }
  return collected(`The search was stopped after ${MAX_PAGES} pages.`);
}

/** For providers that page by position. */
export function pageAt<Item>(offset: number, items: Item[], total: number | undefined): Page<Item, number> {
  const end = offset + items.length;
  return { items, total, next: items.length > 0 && end < (total ?? 0) ? end : undefined };
}
