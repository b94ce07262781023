/** A path under `/api`, with each value escaped. */
export const route = (parts: TemplateStringsArray, ...values: string[]): string =>
  `/api/${String.raw(parts, ...values.map(encodeURIComponent))}`;

export interface Paging {
  limit?: number;
  /** The `next_cursor` of the page before. */
  cursor?: string;
}

export function withQuery(path: string, filters: Paging = {}): string {
  const query = new URLSearchParams();
  for (const [name, value] of Object.entries(filters))
    if (value !== undefined) query.set(name, String(value));
  return query.size > 0 ? `${path}?${query.toString()}` : path;
}
