import type { ToolOutput } from '@warrant/contracts';
import { z } from 'zod';
import { collect, pageAt } from '../providers/paging.js';
import { ask, type SourceContext } from '../providers/providers.js';
import { readJson } from '../providers/request.js';
import { texts } from '../reading/shapes.js';
import { phrase } from '../search-input.js';

/** One label or adverse event report can pass 100 KB. */
const PAGE = 25;

export type FdaSearch = (term: string, wanted: number, context: SourceContext) => Promise<ToolOutput>;

/** What openFDA adds to a record that it can match to a product. */
export const annotation = z
  .object({
    brand_name: texts,
    generic_name: texts,
    substance_name: texts,
    manufacturer_name: texts,
    application_number: texts,
    pharm_class_epc: texts,
    is_original_packager: z.array(z.unknown()).default([]),
  })
  .prefault({});

export const fdaDate = z
  .string()
  .optional()
  .transform((date) => date?.replace(/^(\d{4})(\d\d)(\d\d)$/, '$1-$2-$3'));

export const NAME_FIELDS = ['openfda.generic_name', 'openfda.brand_name'];

export const inAnyField = (fields: string[], term: string) =>
  fields.map((field) => `${field}:${phrase(term)}`).join(' OR ');

/** The address at which a reader can fetch a record again. Never the configured one, which may be private. */
export const publicUrl = (endpoint: string, query: Record<string, string>) =>
  `https://api.fda.gov/drug/${endpoint}.json?${new URLSearchParams(query).toString()}`;

type Query = Record<string, string | number>;

export function askFda<Item>(endpoint: string, query: Query, item: z.ZodType<Item>, context: SourceContext) {
  const reply = z
    .object({
      meta: z
        .object({ last_updated: z.string().optional(), results: z.object({ total: z.number() }).optional() })
        .prefault({}),
      results: z.array(item),
    })
    .transform(({ meta, results }) => ({ results, total: meta.results?.total, updated: meta.last_updated }));
  return ask(
    'openfda',
    {
      path: `drug/${endpoint}.json`,
      query,
      read: readJson(reply),
      noMatch: { body: /"NOT_FOUND"/, answer: { results: [], total: 0, updated: undefined } },
      permanentError: /token_mgr_error|parse_exception/,
    },
    context,
  );
}

export interface Records<Item> {
  endpoint: string;
  item: z.ZodType<Item>;
  idOf: (item: Item) => string;
}

export const collectFda = <Item>(
  { endpoint, item, idOf }: Records<Item>,
  query: Query,
  wanted: number,
  context: SourceContext,
) =>
  collect(wanted, idOf, async (offset?: number) => {
    const skip = offset ?? 0;
    const limit = Math.min(Math.max(wanted - skip, 1), PAGE);
    const { results, total } = await askFda(endpoint, { ...query, limit, skip }, item, context);
    return pageAt(skip, results, total);
  });
